#pragma once

// Handles in the scene that move, turn and scale things under the pointer.

#include <osgserial/scene/transform.h>

#include <cstdint>
#include <variant>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::manipulator {

/// Undoes its parents' uneven scaling, so that handles keep their shape. Its `matrix` means nothing.
struct AntiSquish : MatrixTransform {
    Vec3d pivot;
    Vec3d position;
};

/// Marks the place of a dragger callback that was application code.
struct CustomCallback {
    bool operator==(const CustomCallback&) const = default;
};

/// What a drag acts on: a transform that follows it (which may be null), or something that files cannot hold.
using DragTarget = std::variant<Ref<MatrixTransform>, CustomCallback>;

/// The base of all handles. Files have no place for a dragger's `children`: its geometry is generated.
struct Dragger : MatrixTransform {
    bool handlesEvents = false;
    bool active = false;
    std::uint32_t activationModifierKeyMask = 0;  ///< Modifiers to hold while dragging; 0 for none.
    std::int32_t activationKey = 0;               ///< A key to hold while dragging; 0 for none.
    std::vector<DragTarget> targets;
    bool defaultGeometry = true;  ///< OpenSceneGraph builds the geometry even if this is false.
};

/// A dragger made of the listed ones.
struct CompositeDragger : Dragger {
    std::vector<Ref<Dragger>> draggers;
};

/// What the draggers with a single motion share. Not a class of its own in files.
struct SimpleDragger : Dragger {
    Vec4f color{0, 1, 0, 1};
    Vec4f pickColor{1, 1, 0, 1};  ///< While it is being dragged.

protected:
    SimpleDragger() = default;
};

struct RotateCylinderDragger : SimpleDragger {};
struct RotateSphereDragger : SimpleDragger {};
struct Translate1DDragger : SimpleDragger {};
struct Translate2DDragger : SimpleDragger {};

/// Scales along a line with a handle at each end.
struct Scale1DDragger : SimpleDragger {
    double minimumScale = 0.001;
    Ref<Node> leftHandle;
    Ref<Node> rightHandle;
    double leftHandlePosition = -0.5;
    double rightHandlePosition = 0.5;
};

/// Scales in a plane with a handle at each corner.
struct Scale2DDragger : SimpleDragger {
    Vec2d minimumScale{0.001, 0.001};
    Ref<Node> topLeftHandle;
    Ref<Node> bottomLeftHandle;
    Ref<Node> topRightHandle;
    Ref<Node> bottomRightHandle;
    Vec2d topLeftHandlePosition{-0.5, 0.5};
    Vec2d bottomLeftHandlePosition{-0.5, -0.5};
    Vec2d topRightHandlePosition{0.5, 0.5};
    Vec2d bottomRightHandlePosition{0.5, -0.5};
};

/// Three axes that end in boxes.
struct ScaleAxisDragger : Dragger {
    float axisLineWidth = 2;  ///< Pixels.
    float boxSize = 0.05F;
};

/// Three axes that end in cones.
struct TranslateAxisDragger : Dragger {
    float axisLineWidth = 2;  ///< Pixels.
    float pickCylinderRadius = 0.015F;
    float coneHeight = 0.1F;
};

/// A ring around each axis.
struct TrackballDragger : Dragger {
    float axisLineWidth = 2;  ///< Pixels.
    float pickCylinderHeight = 0.15F;
};

// Fixed combinations of the draggers above.
struct TabBoxDragger : Dragger {};
struct TabBoxTrackballDragger : Dragger {};
struct TabPlaneDragger : Dragger {};
struct TabPlaneTrackballDragger : Dragger {};
struct TranslatePlaneDragger : Dragger {};

}  // namespace osgserial::manipulator
#pragma GCC visibility pop
