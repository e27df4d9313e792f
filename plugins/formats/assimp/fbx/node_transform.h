#pragma once

#include <osgserial/math/quaternions.h>

#include <array>

#include "fbx/objects.h"

namespace osgserial::assimp::fbx {

/// The properties of a node that animations change, with the rotation in degrees.
constexpr std::array<const char*, 3> localProperties{"Lcl Translation", "Lcl Rotation", "Lcl Scaling"};
using LocalValues = std::array<Vec3d, 3>;

/// Degrees about x, then y, then z: the triple for this rotation that is nearest to `previous`.
Vec3d eulerAnglesOf(const Quat& rotation, const Vec3d& previous = {});

/// How a node's properties make its matrix.
class NodeTransform {
public:
    NodeTransform() = default;
    NodeTransform(const Objects& objects, const Record& node, const NodeTransform& parent);

    LocalValues rest{{{}, {}, {1, 1, 1}}};
    Matrix geometric;  ///< Places its mesh, and not its children.

    Matrix matrix(const LocalValues& values, const Vec3d& parentScale) const;
    bool dependsOnParentScale() const { return inheritance_ != Inheritance::Whole; }

private:
    /// FBX calls them RrSs, RSrs and Rrs.
    enum class Inheritance { ScaleAlongOwnAxes, Whole, WithoutParentScale };

    Inheritance inheritance_ = Inheritance::Whole;
    std::size_t rotationOrder_ = 0;
    Matrix beforeScale_;
    Matrix beforeRotation_;
    Matrix afterRotation_;
    Vec3d scaleAboveParent_{1, 1, 1};
    Vec3d scaleAbove_{1, 1, 1};
};

}  // namespace osgserial::assimp::fbx
