#pragma once

#include <chrono>
#include <cstdint>

#include "cli/terminal.h"

namespace osgserial::cli {

/// Progress through many files, with the rate and the time left. Both go by bytes, since tiles differ in size.
class ProgressBar {
public:
    /// Adds a file to those that are to be done.
    void expect(std::uint64_t bytes);
    void advance(std::uint64_t bytes);
    /// Advances past a file that took no work, and so says nothing about the rate.
    void skip(std::uint64_t bytes);

private:
    struct Amount {
        std::uint64_t files = 0;
        std::uint64_t bytes = 0;
    };

    std::string toText() const;

    Amount expected_;
    Amount done_;
    Amount skipped_;
    std::chrono::steady_clock::time_point start_;
    Progress line_;
};

}  // namespace osgserial::cli
