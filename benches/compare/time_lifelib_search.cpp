// `time-lifelib-search PREFIX SYMMETRY SOUPS` takes a census of Life soups with lifelib, the
// library under apgsearch, and prints the seconds and the number of objects.

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <cstdio>
#include <map>
#include <numeric>
#include <string>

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

// The tiles delete and count gliders that escape in any of these directions, as in apgsearch.
constexpr int ALL_FOUR_DIAGONALS = 0xf;
constexpr int GLIDER_CELLS = 5;

// apgsearch's test for a settled soup. Gives a number of generations that covers its period.
int stabilise(Tiles &cells) {
    constexpr int SHORT_LOOKS = 400;
    constexpr int MOST_LOOKS = 4000;
    int interval = 12;
    int population = -1;
    int repeats = 0;
    for (int look = 1; look <= MOST_LOOKS; look++) {
        cells.advance(0, 0, interval);
        const bool is_every_tile_asleep = cells.modified.empty();
        if (is_every_tile_asleep) {
            return 2;
        }
        const int previous = population;
        population = cells.totalPopulation();
        repeats = population == previous ? repeats + 1 : 0;
        // The older the soup, the longer its population must stay the same.
        const int repeats_needed = look <= 40 ? 15 : std::min(30, 10 + (look - 1) / 20 * 5);
        if (repeats >= repeats_needed) {
            break;
        }
        if (look >= SHORT_LOOKS) {
            interval = 30;
        } else if (repeats == 0) {
            interval = interval == 12 ? 8 : 12;
        }
    }
    return interval;
}

struct Census {
    int64_t objects;
    bool is_settled;
};

// The classifier counts and removes every object but the gliders.
Census take_census(Tiles &cells, int period, Classifier &classifier) {
    cells.decache();
    cells.advance(0, 1, period);
    apg::incubator<56, 2 * TILE_HEIGHT> incubator;
    apg::copycells(&cells, &incubator);
    std::map<std::string, int64_t> counts;
    classifier.deeppurge(counts, incubator, nullptr, true, true);
    apg::bitworld left_over;
    incubator.to_bitworld(left_over, 0);
    counts.erase("xs0_0");
    const auto add = [](int64_t sum, const std::pair<const std::string, int64_t> &entry) {
        return sum + entry.second;
    };
    const int64_t gliders = cells.glider_count + left_over.population() / GLIDER_CELLS;
    return {std::accumulate(counts.begin(), counts.end(), gliders, add),
            counts.count("PATHOLOGICAL") == 0};
}

int64_t count_objects(const std::string &id, const std::string &symmetry, Classifier &classifier) {
    auto soup = apg::hashsoup(id, symmetry);
    Tiles cells;
    cells.extremal_mask = ALL_FOUR_DIAGONALS;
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
