#pragma once

#include <osgserial/core/error.h>

#include <algorithm>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

/// Finds line numbers only when a message needs one, counting on from the last time.
class LineCounter {
public:
    explicit LineCounter(std::string_view text = {}) : text_(text) {}

    Position positionOf(std::size_t offset) const {
        offset = std::min(offset, text_.size());
        if (offset < counted_) counted_ = newlines_ = 0;
        newlines_ += static_cast<std::size_t>(std::ranges::count(text_.substr(counted_, offset - counted_), '\n'));
        counted_ = offset;
        return {Position::Unit::Line, newlines_ + 1};
    }

private:
    std::string_view text_;
    mutable std::size_t counted_ = 0;
    mutable std::size_t newlines_ = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
