#pragma once

#include <osgserial/math/point_map.h>
#include <osgserial/scene/geometry.h>

#include <cstdint>
#include <unordered_map>
#include <vector>

namespace osgserial::edit {

/// A node, and the transform that it needs above it.
struct PlacedNode {
    Ref<Node> node;
    Matrix matrix = {};
};

/// Takes the vertices and normals of meshes through a map. An array that is shared below one matrix stays shared.
class MeshMover {
public:
    explicit MeshMover(const PointMap& move) : move_(move) {}

    /// A copy of the mesh at the image of `toWorld`, in several pieces if it is too wide for floats. `keepsCoordinates`
    /// is for a mesh whose look depends on its own coordinates: it is only bent, and its matrix does the rest.
    std::vector<PlacedNode> moved(const Geometry& mesh, const Matrix& toWorld, bool keepsCoordinates);

    std::uint64_t verticesMoved() const { return verticesMoved_; }

private:
    /// The last result for an array of positions.
    struct Positions {
        BoundingBoxd box;  ///< In its own coordinates.
        Matrix toWorld = {};
        bool keepsCoordinates = false;
        Matrix affine = {};  ///< From its own coordinates to the result's, nearly.
        Ref<Array> array = {};
        Matrix above = {};
    };

    /// The same for normals.
    struct Normals {
        Matrix affine;
        Ref<Array> array;
    };

    Positions& positionsOf(const Ref<Array>& array, const Matrix& toWorld, bool keepsCoordinates);
    PlacedNode movedWhole(const Geometry& mesh, const Matrix& toWorld, bool keepsCoordinates);
    void movePositions(const Array& source, Positions& result);
    Ref<Array> movedNormals(const Geometry& mesh, const Matrix& affine);

    const PointMap& move_;
    std::unordered_map<Ref<Array>, Positions> positions_;
    std::unordered_map<Ref<Array>, Normals> normals_;
    Vec3d anchor_;  ///< The last translation, which the next mesh shares if it can.
    std::uint64_t verticesMoved_ = 0;
};

}  // namespace osgserial::edit
