#pragma once

#include <osgserial/scene/array.h>
#include <osgserial/scene/drawable.h>

#include <cstdint>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// A solid or surface given by its measurements. A ShapeDrawable draws one.
struct Shape : Object {};

struct Sphere : Shape {
    Vec3f center;
    float radius = 1;
};

struct Box : Shape {
    Vec3f center;
    Vec3f halfLengths{0.5F, 0.5F, 0.5F};
    Quat rotation;
};

/// Points along +z before its rotation.
struct Cone : Shape {
    Vec3f center;  ///< A quarter of the height above the base.
    float radius = 1;
    float height = 1;
    Quat rotation;
};

/// Lies along z before its rotation.
struct Cylinder : Shape {
    Vec3f center;
    float radius = 1;
    float height = 1;
    Quat rotation;
};

/// A cylinder with a half sphere on each end.
struct Capsule : Shape {
    Vec3f center;
    float radius = 1;
    float height = 1;  ///< Without the half spheres.
    Quat rotation;
};

/// A regular grid in x and y, with a height at each point.
struct HeightField : Shape {
    struct Size {
        std::uint32_t columns = 0;
        std::uint32_t rows = 0;
        bool operator==(const Size&) const = default;
    };

    Size size;
    Vec3f origin;
    float xInterval = 1;    ///< From column to column.
    float yInterval = 1;    ///< From row to row.
    float skirtHeight = 0;  ///< How far a strip hangs down from the edges, to hide gaps between tiles.
    std::uint32_t borderWidth = 0;
    Quat rotation;
    Ref<Array> heights;  ///< A FloatArray, row after row. Its length need not agree with `size`.
};

struct TriangleMesh : Shape {
    Ref<Array> vertices;  ///< A Vec3Array.
    Ref<Array> indices;   ///< Integers, three to a triangle.
};

struct ConvexHull : TriangleMesh {};

struct CompositeShape : Shape {
    Ref<Shape> shape;  ///< Encloses the children.
    std::vector<Ref<Shape>> children;
};

/// How finely a shape is cut into triangles, and which of its parts are made.
struct TessellationHints : Object {
    enum class Mode { UseShapeDefaults = 0, UseTargetNumFaces = 1 };

    Mode mode = Mode::UseShapeDefaults;
    float detailRatio = 1;  ///< Multiplies the number of segments.
    std::uint32_t targetNumFaces = 100;
    bool createFrontFace = true;
    bool createBackFace = false;
    bool createNormals = true;
    bool createTextureCoords = false;
    bool createTop = true;
    bool createBody = true;
    bool createBottom = true;
};

/// Draws its `shape`. Files do not hold the triangles.
struct ShapeDrawable : Drawable {
    Vec4f color{1, 1, 1, 1};
    Ref<TessellationHints> tessellationHints;
};

}  // namespace osgserial
#pragma GCC visibility pop
