// `time-lifelib-rules RULE FILE GENERATIONS` runs an RLE file on lifelib's tiles for other rules
// than Life, and prints the seconds of stepping and the population. RULE is in Catagolue's form.

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <string>

#include "pattern2.h"
#include "upattern.h"

namespace {

std::string read_runs(const std::string &file) {
    std::ifstream input(file);
    std::string runs;
    for (std::string line; std::getline(input, line);) {
        runs += line.find_first_of("#=") == std::string::npos ? line : "";
    }
    return runs;
}

template <int BitsPerCell>
void report(const std::string &rule, const std::string &runs, uint64_t generations) {
    auto layers = apg::rle2vec(runs, *apg::getMapper(rule));
    apg::upattern<apg::UTile<BitsPerCell, BitsPerCell>, 16> cells;
    cells.insertPattern(layers);
    const auto start = std::chrono::steady_clock::now();
    cells.advance(apg::rule2int(rule), 0, generations);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::printf("%f %llu\n", taken.count(),
                static_cast<unsigned long long>(cells.totalPopulation()));
}

}  // namespace

int main(int count, char **arguments) {
    if (count != 4) {
        return 2;
    }
    const std::string rule = arguments[1];
    const std::string runs = read_runs(arguments[2]);
    const uint64_t generations = std::stoull(arguments[3]);
    // Generations rules start with `g` and their number of states.
    const int states = rule[0] == 'g' ? std::stoi(rule.substr(1)) : 2;
    switch (states) {
        case 2:
            report<1>(rule, runs, generations);
            return 0;
        case 3:
            report<2>(rule, runs, generations);
            return 0;
        case 4:
            report<3>(rule, runs, generations);
            return 0;
        default:
            return 2;
    }
}
