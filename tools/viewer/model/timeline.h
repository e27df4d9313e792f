#pragma once

#include <algorithm>
#include <cmath>

namespace osgserial::viewer {

/// The time that the picture shows. It runs on past `length`, since not all that moves comes back to its start.
struct Timeline {
    /// For what moves without an end, such as particles and shaders.
    static constexpr double usualLength = 10;

    /// Where the slider stands.
    double placeInLap() const { return time > length ? std::fmod(time, length) : time; }
    void goTo(double seconds) {
        if (std::isfinite(seconds)) time = std::max(seconds, 0.0);
    }
    /// Pauses, and moves by frames of a twenty-fifth of a second.
    void step(int frames) {
        isPaused = true;
        goTo((std::round(time * 25) + frames) / 25);
    }

    double time = 0;
    double length = usualLength;
    bool isPaused = false;
};

}  // namespace osgserial::viewer
