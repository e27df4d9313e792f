#pragma once

#include <osgserial/core/math.h>

#include <string>
#include <variant>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::animation {

template <class Value>
struct Keyframe {
    double time = 0;  ///< Seconds.
    Value value{};
    bool operator==(const Keyframe&) const = default;
};

/// A point of a cubic Bezier curve, with its two handles.
template <class Value>
struct BezierPoint {
    Value position{};
    Value controlIn{};
    Value controlOut{};
    bool operator==(const BezierPoint&) const = default;
};

/// Holds each value until the next key.
template <class Value>
struct StepCurve {
    std::vector<Keyframe<Value>> keys;
    bool operator==(const StepCurve&) const = default;
};

/// Moves evenly from key to key; along a great circle for quaternions.
template <class Value>
struct LinearCurve {
    std::vector<Keyframe<Value>> keys;
    bool operator==(const LinearCurve&) const = default;
};

template <class Value>
struct BezierCurve {
    std::vector<Keyframe<BezierPoint<Value>>> keys;
    bool operator==(const BezierCurve&) const = default;
};

/// Marks the place of a channel that its application could not store. Such a channel has no names either.
struct UnknownCurve {
    bool operator==(const UnknownCurve&) const = default;
};

/// Every type of channel that a file can hold.
using Curve = std::variant<UnknownCurve,                                                 //
                           StepCurve<double>, LinearCurve<double>, BezierCurve<double>,  //
                           StepCurve<float>, LinearCurve<float>, BezierCurve<float>,     //
                           StepCurve<Vec2f>, LinearCurve<Vec2f>, BezierCurve<Vec2f>,     //
                           StepCurve<Vec3f>, LinearCurve<Vec3f>, BezierCurve<Vec3f>,     //
                           StepCurve<Vec4f>, LinearCurve<Vec4f>, BezierCurve<Vec4f>,     //
                           StepCurve<Quat>, LinearCurve<Quat>, LinearCurve<Matrix>>;

/// One value that changes over time.
struct Channel {
    std::string name;        ///< What it drives within the target, such as a StackedTransformElement of this name.
    std::string targetName;  ///< The name of an update callback.
    Curve curve;
    bool keepsEmptyKeyList = true;  ///< For a curve without keys: whether the file has an empty list, or none.
    bool operator==(const Channel&) const = default;
};

}  // namespace osgserial::animation
#pragma GCC visibility pop
