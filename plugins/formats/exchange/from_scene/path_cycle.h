#pragma once

#include <osgserial/scene/animation_path.h>

#include <vector>

namespace osgserial::exchange {

/// Where a callback is on its path, from the scene's time 0 until the motion repeats or ends.
class PathCycle {
public:
    explicit PathCycle(const AnimationPathCallback& callback);

    /// When it passes a control point, starts, ends or jumps. Only 0 if it stands still.
    std::vector<double> times() const;
    /// It must not stand still.
    double timeOnPath(double time) const;

private:
    struct Passing {
        double time = 0;
        double onPath = 0;
    };

    void addLap(const std::vector<Passing>& lap, double start);

    std::vector<Passing> passings_;  ///< In order. They may reach beyond the cycle.
    double length_ = 0;
    double jump_ = 0;  ///< When a loop starts again.
};

}  // namespace osgserial::exchange
