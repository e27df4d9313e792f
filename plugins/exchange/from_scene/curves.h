#pragma once

#include <osgserial/scene/animation/channel.h>

#include <array>
#include <vector>

namespace osgserial::exchange {

/// Any of osgAnimation's curves, as plain numbers.
class NumberCurve {
public:
    /// As many as the curve's values have: up to a matrix.
    using Numbers = std::array<double, 16>;
    enum class Kind { Step, Linear, Spherical, Bezier };

    explicit NumberCurve(const animation::Curve& curve);

    /// Before the first key and after the last, that key holds. There must be one.
    Numbers at(double time) const;

    Kind kind = Kind::Linear;
    std::size_t width = 0;
    std::vector<double> times;  ///< Finite and rising.

private:
    template <class Key>
    void take(const std::vector<Key>& keys, Kind given);

    std::vector<Numbers> values_;
    std::vector<std::array<Numbers, 2>> handles_;
};

}  // namespace osgserial::exchange
