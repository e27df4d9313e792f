#pragma once

#include <osgserial/scene/particle/particle.h>

#include <cstdint>
#include <initializer_list>

namespace osgserial::gl {

/// Random numbers that follow from a few keys alone, the same on every machine. The generator is SplitMix64.
class Random {
public:
    Random(std::initializer_list<std::uint64_t> keys) {
        for (const std::uint64_t key : keys) state_ = nextBits() ^ key;
    }

    /// From 0 to just under 1.
    double next() { return static_cast<double>(nextBits() >> 11U) * 0x1p-53; }
    double within(double from, double to) { return from + (to - from) * next(); }
    double within(const particle::Range<float>& range) { return within(range.from, range.to); }

private:
    std::uint64_t nextBits() {
        std::uint64_t bits = state_ += 0x9E3779B97F4A7C15;
        bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9;
        bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EB;
        return bits ^ (bits >> 31U);
    }

    std::uint64_t state_ = 0;
};

}  // namespace osgserial::gl
