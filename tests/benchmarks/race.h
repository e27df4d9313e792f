#pragma once

// Timing the same queries in two libraries.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <ctime>
#include <functional>

namespace osgserial::benchmark {

inline double processorSecondsOf(const std::function<void()>& work) {
    const std::clock_t start = std::clock();
    work();
    return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

/// Microseconds of processor time for each of `count` queries, in the best of five runs.
inline double microsecondsEach(std::size_t count, const std::function<void(std::size_t)>& query) {
    double best = HUGE_VAL;
    for (int run = 0; run < 5; ++run) {
        best = std::min(best, processorSecondsOf([&] {
                            for (std::size_t number = 0; number < count; ++number) query(number);
                        }));
    }
    return best * 1e6 / static_cast<double>(count);
}

struct RaceResult {
    const char* name;
    double ours = 0;  ///< Microseconds.
    double theirs = 0;
    double hitsEach = 0;
    std::size_t disagreements = 0;
};

/// Prints a line. Returns whether the answers agree and ours came at least twice as fast.
inline bool reportRace(const RaceResult& race, const char* rival) {
    std::printf("%-16s osgserial %8.2f us   %s %8.2f us   %5.1fx   %7.1f hits each, %zu disagreements\n", race.name,
                race.ours, rival, race.theirs, race.theirs / race.ours, race.hitsEach, race.disagreements);
    return race.disagreements == 0 && race.theirs >= 2 * race.ours;
}

}  // namespace osgserial::benchmark
