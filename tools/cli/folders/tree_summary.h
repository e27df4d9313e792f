#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <string>

#include "batch.h"
#include "cli/convert.h"

namespace osgserial::cli {

/// What the conversion of a tree has done, or with --dry-run would do.
struct TreeSummary {
    std::uint64_t converted = 0;
    std::uint64_t copied = 0;
    std::atomic<std::uint64_t> skipped = 0;  ///< Done by an earlier run.
    std::uint64_t bytesRead = 0;
    std::uint64_t bytesWritten = 0;  ///< Without side files.
    std::chrono::steady_clock::time_point start = std::chrono::steady_clock::now();

    std::string toText(const ConvertRequest& request, const BatchReport& batch) const;
    Json toJson(const ConvertRequest& request, const BatchReport& batch) const;

private:
    double seconds() const;
};

}  // namespace osgserial::cli
