#pragma once

// For formats that have no nodes.

#include <cmath>
#include <functional>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// One instance of a part. `mesh` is posed, and the functions give it as the world sees it.
class PlacedMesh {
public:
    PlacedMesh(const ModelNode& owner, const Part& part, const ModelMesh& posedMesh, const Matrix& toWorld);

    Vec3d position(std::size_t vertex) const;
    Vec3f normal(std::size_t vertex) const;
    std::size_t triangleCount() const { return mesh.triangles.size() / 3; }
    /// Counter-clockwise from the front.
    std::array<std::uint32_t, 3> triangle(std::size_t number) const;

    const ModelNode& node;
    const std::size_t material;
    const ModelMesh& mesh;

private:
    const Matrix& toWorld_;
    bool mirrors_;
    std::array<Vec3d, 3> normalAxes_;
};

/// All instances of all parts, which it visits without copying them.
class Flattening {
public:
    /// Throws Error above Limits::maxTriangles. Adds what is lost with the nodes: animations, skins, morph targets and
    /// user values.
    Flattening(const Model& model, const Limits& limits, Losses& losses);

    void forEach(const std::function<void(const PlacedMesh&)>& visit) const;

    std::uint64_t vertices = 0;
    std::uint64_t triangles = 0;
    std::uint64_t lines = 0;
    std::uint64_t points = 0;
    std::set<Part> parts;  ///< Each once.

private:
    const Model& model_;
    std::vector<Matrix> world_;
};

/// Throws the same Error before a model is built, since that alone takes much memory for a million instances.
void requireFewTriangles(const Ref<Object>& scene, const Limits& limits);

/// Lists the custom attributes, and the sets of texture coordinates after the first.
void addLossesOfFurtherAttributes(const Model& model, Losses& losses);

/// Whether a texture coordinate lies far enough outside 0 to 1 for the way of wrapping to show.
inline bool showsWrapping(float coordinate) { return std::abs(coordinate - 0.5F) > 0.51F; }

}  // namespace osgserial::exchange
