#pragma once

#include <osgserial/core/error.h>

#include <cstdint>
#include <string>
#include <vector>

#include "cli/json.h"

namespace osgserial::cli {

/// The warnings of many files: the first of each kind, and how often that kind came. Two are of one kind if they differ
/// only in their place, their numbers and what they quote.
class WarningDigest {
public:
    void add(const Warning& warning);

    /// To standard error.
    void print() const;
    Json toJson() const;

private:
    struct Kind {
        std::string pattern;
        Warning first;
        std::uint64_t count = 0;
    };

    std::vector<Kind> kinds_;
};

}  // namespace osgserial::cli
