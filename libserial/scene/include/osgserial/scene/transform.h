#pragma once

#include <osgserial/scene/drawable.h>
#include <osgserial/scene/node.h>
#include <osgserial/scene/reference_frame.h>

#include <limits>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// The base of the groups that place their children. By itself it moves nothing.
struct Transform : Group {
    ReferenceFrame referenceFrame = ReferenceFrame::Relative;
};

struct MatrixTransform : Transform {
    Matrix matrix;  ///< From the children's coordinates to the parent's.
};

/// Scales and then rotates its children about the pivot point, and puts that point at `position`.
struct PositionAttitudeTransform : Transform {
    Vec3d position;
    Quat attitude;
    Vec3d scale{1, 1, 1};
    Vec3d pivotPoint;
};

/// A PositionAttitudeTransform whose rotation and scale can follow the viewer, as a label's do.
struct AutoTransform : Transform {
    enum class AutoRotateMode { NoRotation = 0, RotateToScreen = 1, RotateToCamera = 2 };

    double minimumScale = 0;
    double maximumScale = std::numeric_limits<double>::max();
    Vec3d position;
    Vec3d scale{1, 1, 1};
    Vec3d pivotPoint;
    float autoUpdateEyeMovementTolerance = 0;
    AutoRotateMode autoRotateMode = AutoRotateMode::NoRotation;
    bool autoScaleToScreen = false;  ///< One unit of the children covers one pixel, within the limits of scale.
    Quat rotation;
    float autoScaleTransitionWidthRatio = 0.25F;  ///< How gradually the scale meets its limits.
};

/// A viewpoint that the scene offers to its viewer. It draws nothing.
struct CameraView : Transform {
    /// The direction in which fieldOfView is measured.
    enum class FieldOfViewMode { Unconstrained = 0, Horizontal = 1, Vertical = 2 };

    Vec3d position;
    Quat attitude;
    double fieldOfView = 60;  ///< Degrees.
    FieldOfViewMode fieldOfViewMode = FieldOfViewMode::Vertical;
    double focalLength = 0;
};

/// Replaces the projection matrix for its children.
struct Projection : Group {
    Matrix matrix;
};

/// The shape of a planet, in metres. It starts as WGS 84.
struct EllipsoidModel : Object {
    double radiusEquator = 6378137;
    double radiusPolar = 6356752.3142;
};

/// Names the geographic coordinate system that its children are in.
struct CoordinateSystemNode : Group {
    std::string format;  ///< The notation of coordinateSystem, such as "WKT" or "PROJ4".
    std::string coordinateSystem;
    Ref<EllipsoidModel> ellipsoidModel;  ///< Set when the coordinates are geocentric.
};

/// Turns each of its drawables to face the viewer.
struct Billboard : Geode {
    enum class Mode {
        PointRotationEye = 0,    ///< Turns freely, and stays upright on the screen.
        PointRotationWorld = 1,  ///< Turns freely, and stays upright in the world.
        AxialRotation = 2,       ///< Turns about `axis` only.
    };

    Mode mode = Mode::AxialRotation;
    Vec3f axis{0, 0, 1};
    Vec3f normal{0, -1, 0};        ///< The side of the drawables that faces the viewer.
    std::vector<Vec3d> positions;  ///< Where each drawable's origin goes.
};

}  // namespace osgserial
#pragma GCC visibility pop
