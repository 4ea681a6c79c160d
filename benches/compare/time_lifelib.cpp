// `time-lifelib FILE GENERATIONS` prints the seconds of stepping and the population modulo
// 1,000,000,007. Macrocell runs on lifelib's HashLife, and RLE on its tiles.

#include <chrono>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <string>

#include "pattern2.h"
#include "upattern.h"

namespace {

// Its fastest tile for this CPU.
#ifdef __AVX512F__
using Tiles = apg::upattern<apg::VTile44, 28, 44>;
#else
using Tiles = apg::upattern<apg::VTile28, 28, 28>;
#endif

template <typename Step, typename Count>
void report(Step step, Count count) {
    const auto start = std::chrono::steady_clock::now();
    step();
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    std::printf("%f %llu\n", taken.count(), static_cast<unsigned long long>(count()));
}

void run_hashlife(const std::string &file, uint64_t generations) {
    apg::lifetree<uint32_t, 1> memory(4000);
    apg::pattern cells(&memory, file);
    cells.setrule("b3s23");
    report([&] { cells = cells[generations]; }, [&] { return cells.popcount(1000000007); });
}

void run_tiles(const std::string &file, uint64_t generations) {
    std::ifstream input(file);
    std::string runs;
    for (std::string line; std::getline(input, line);) {
        runs += line.find_first_of("#=") == std::string::npos ? line : "";
    }
    Tiles cells;
    cells.insertPattern(runs);
    report([&] { cells.advance(0, 0, generations); }, [&] { return cells.totalPopulation(); });
}

}  // namespace

int main(int count, char **arguments) {
    if (count != 3) {
        return 2;
    }
    const std::string file = arguments[1];
    const bool is_macrocell = file.substr(file.find_last_of('.') + 1) == "mc";
    (is_macrocell ? run_hashlife : run_tiles)(file, std::stoull(arguments[2]));
}
