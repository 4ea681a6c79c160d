// `time-lifelib-search PREFIX SYMMETRY SOUPS` takes a census of Life soups with lifelib, the
// library under apgsearch, and prints the seconds and the number of objects.

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <numeric>
#include <string>
#include <vector>

// lifelib's headers need this order.
#include "upattern.h"
#include "classifier.h"
#include "incubator.h"
#include "soup/hashsoup.h"

namespace {

// Its fastest tile for this CPU.
#ifdef __AVX512F__
constexpr int TILE_HEIGHT = 44;
using Tiles = apg::upattern<apg::VTile44, 28, TILE_HEIGHT>;
#else
constexpr int TILE_HEIGHT = 28;
using Tiles = apg::upattern<apg::VTile28, 28, TILE_HEIGHT>;
#endif
using Classifier = apg::base_classifier<1>;

// Steps until 20 populations in a row agree, and gives the generations between them.
int stabilise(Tiles &cells) {
    int period = 12;
    int64_t population = -1;
    int repeats = 0;
    for (int generation = 0; repeats < 20 && generation < 200000; generation += period) {
        period = generation < 4800 ? 12 : 60;
        cells.advance(0, 0, period);
        const int64_t previous = population;
        population = cells.totalPopulation();
        repeats = population == previous ? repeats + 1 : 0;
    }
    return period;
}

struct Census {
    int64_t objects;
    bool is_settled;
};

// The commonest objects are matched and removed, and the classifier separates the rest.
Census take_census(Tiles &cells, int period, Classifier &classifier) {
    cells.decache();
    cells.advance(0, 1, period);
    apg::incubator<56, 2 * TILE_HEIGHT> incubator;
    apg::copycells(&cells, &incubator);
    uint64_t removed[8] = {};
    incubator.purge(removed);
    std::vector<apg::bitworld> live_and_envelope(2);
    for (int layer : {0, 1}) {
        incubator.to_bitworld(live_and_envelope[layer], layer);
    }
    auto counts = classifier.census(live_and_envelope, nullptr);
    counts.erase("xs0_0");
    const auto add = [](int64_t sum, const std::pair<const std::string, int64_t> &entry) {
        return sum + entry.second;
    };
    const int64_t common = std::accumulate(removed + 3, removed + 7, int64_t{0});
    return {std::accumulate(counts.begin(), counts.end(), common, add),
            counts.count("PATHOLOGICAL") == 0};
}

int64_t count_objects(const std::string &id, const std::string &symmetry, Classifier &classifier) {
    auto soup = apg::hashsoup(id, symmetry);
    Tiles cells;
    cells.insertPattern(soup);
    Census census = take_census(cells, stabilise(cells), classifier);
    for (int attempt = 1; attempt <= 3 && !census.is_settled; attempt++) {
        cells.clearHistory();
        cells.decache();
        cells.advance(0, 0, 6000);
        census = take_census(cells, 1200, classifier);
    }
    return census.objects;
}

}  // namespace

int main(int count, char **arguments) {
    if (count != 4) {
        return 2;
    }
    const std::string prefix = arguments[1];
    const int soups = std::stoi(arguments[3]);
    apg::lifetree<uint32_t, 1> memory(400);
    Classifier classifier(&memory, "b3s23");
    const auto start = std::chrono::steady_clock::now();
    long long objects = 0;
    for (int number = 0; number < soups; number++) {
        objects += count_objects(prefix + std::to_string(number), arguments[2], classifier);
    }
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::printf("%f %lld\n", taken.count(), objects);
}
