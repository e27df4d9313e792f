#pragma once

#include <osgserial/scene/animation/channel.h>

#include <array>
#include <map>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::animation {

/// Any of osgAnimation's curves, as plain numbers.
class NumberCurve {
public:
    /// As many as the curve's values have: up to a matrix.
    using Numbers = std::array<double, 16>;
    enum class Kind { Step, Linear, Spherical, Bezier };

    explicit NumberCurve(const Curve& curve);

    /// Before the first key and after the last, that key holds. There must be one.
    Numbers at(double time) const;

    Kind kind = Kind::Linear;
    bool isRotation = false;
    std::size_t width = 0;
    std::vector<double> times;    ///< Finite and rising.
    std::size_t droppedKeys = 0;  ///< Those whose times are not.

private:
    template <class Key>
    void take(const std::vector<Key>& keys, Kind given);

    std::vector<Numbers> values_;
    std::vector<std::array<Numbers, 2>> handles_;
};

struct ChannelValue {
    NumberCurve::Numbers numbers{};
    std::size_t width = 0;
};

/// What the channels of one target say at a time, by their names.
using ChannelValues = std::map<std::string_view, ChannelValue>;

}  // namespace osgserial::animation
#pragma GCC visibility pop
