#include <osgserial/math/quaternions.h>
#include <osgserial/meaning/array_view.h>
#include <osgserial/spatial/curves.h>

#include <algorithm>
#include <cmath>

namespace osgserial::animation {
namespace {

using Numbers = NumberCurve::Numbers;

template <class T>
ArrayView viewOfValue(const T& value) {
    return ArrayView(std::span(&value, 1));
}

ArrayView viewOfValue(const Matrix& matrix) { return ArrayView(std::span<const Vec4d>(matrix.rows)); }

Numbers numbersIn(const ArrayView& view) {
    Numbers numbers{};
    for (std::size_t i = 0; i < view.size * view.width; ++i) numbers[i] = view.number(i / view.width, i % view.width);
    return numbers;
}

Numbers weightedSum(const Numbers& first, double firstWeight, const Numbers& second, double secondWeight) {
    Numbers sum;
    for (std::size_t i = 0; i < sum.size(); ++i) sum[i] = first[i] * firstWeight + second[i] * secondWeight;
    return sum;
}

Numbers slerpNumbers(const Numbers& from, const Numbers& to, double share) {
    const Quat turn = slerp({from[0], from[1], from[2], from[3]}, {to[0], to[1], to[2], to[3]}, share);
    return {turn.x, turn.y, turn.z, turn.w};
}

}  // namespace

NumberCurve::NumberCurve(const Curve& curve) {
    const auto takeAny = [this]<class Typed>(const Typed& typed) {
        if constexpr (!std::is_same_v<Typed, UnknownCurve>) {
            using Value = decltype(typed.keys[0].value);
            isRotation = std::is_same_v<Value, Quat>;
            take(typed.keys, std::is_same_v<Typed, StepCurve<Value>> ? Kind::Step
                             : std::is_same_v<Value, Quat>           ? Kind::Spherical
                                                                     : Kind::Linear);
        }
    };
    std::visit(takeAny, curve);
}

template <class Key>
void NumberCurve::take(const std::vector<Key>& keys, Kind given) {
    kind = given;
    for (const Key& key : keys) {
        if (!std::isfinite(key.time) || (!times.empty() && key.time <= times.back())) {
            ++droppedKeys;
            continue;
        }
        ArrayView value;
        if constexpr (requires { key.value.controlIn; }) {
            kind = Kind::Bezier;
            value = viewOfValue(key.value.position);
            handles_.push_back(
                {numbersIn(viewOfValue(key.value.controlIn)), numbersIn(viewOfValue(key.value.controlOut))});
        } else {
            value = viewOfValue(key.value);
        }
        width = value.size * value.width;
        times.push_back(key.time);
        values_.push_back(numbersIn(value));
    }
}

Numbers NumberCurve::at(double time) const {
    if (time <= times.front()) return values_.front();
    if (time >= times.back()) return values_.back();
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(times, time) - times.begin());
    const std::size_t last = next - 1;
    const double done = (time - times[last]) / (times[next] - times[last]);
    const double left = 1 - done;
    switch (kind) {
        case Kind::Step: return values_[last];
        case Kind::Linear: return weightedSum(values_[last], left, values_[next], done);
        case Kind::Spherical: return slerpNumbers(values_[last], values_[next], done);
        case Kind::Bezier: break;
    }
    // Both handles of a stretch belong to the key that starts it.
    return weightedSum(weightedSum(values_[last], left, handles_[last][0], 3 * done), left * left,
                       weightedSum(handles_[last][1], 3 * left, values_[next], done), done * done);
}

}  // namespace osgserial::animation
