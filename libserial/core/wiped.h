#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

namespace osgserial {

/// Bytes that are overwritten when they go, in a way that the compiler may not leave out.
template <std::size_t Size>
struct Wiped : std::array<std::uint8_t, Size> {
    Wiped() : std::array<std::uint8_t, Size>{} {}
    Wiped(const Wiped&) = default;
    Wiped& operator=(const Wiped&) = default;
    ~Wiped() { ::explicit_bzero(this->data(), Size); }
};

}  // namespace osgserial
