#pragma once

#include <osgserial/platform/process.h>

#include <array>
#include <cstddef>
#include <cstdint>

namespace osgserial {

/// Bytes that are overwritten with zeros when they are destroyed.
template <std::size_t Size>
struct Wiped : std::array<std::uint8_t, Size> {
    Wiped() : std::array<std::uint8_t, Size>{} {}
    Wiped(const Wiped&) = default;
    Wiped& operator=(const Wiped&) = default;
    ~Wiped() { wipe(this->data(), Size); }
};

}  // namespace osgserial
