#pragma once

#include <osgserial/core/math.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/array.h>
#include <osgserial/spatial/skinning.h>

#include <span>
#include <string>
#include <vector>

namespace osgserial::exchange {

using Indices = std::vector<std::uint32_t>;

/// Its joint counts among those of the mesh's node.
using animation::Influence;

/// Offsets from the mesh. The normals may be empty.
struct MorphTarget {
    std::string name;
    std::vector<Vec3f> positions = {};
    std::vector<Vec3f> normals = {};
};

/// Values of a file's own for each vertex, such as a point's intensity. In a scene they are a named vertex attribute.
struct CustomAttribute {
    std::string name;
    Ref<Array> values;  ///< An ArrayOf numbers or vectors.
};

/// Each list of attributes is empty, or as long as `positions`.
struct ModelMesh {
    std::string name;
    std::vector<Vec3f> positions;
    std::vector<Vec3f> normals;
    std::vector<std::vector<Vec2f>> texCoordSets;  ///< From the bottom left of a picture.
    std::vector<Vec4f> colors;
    std::vector<std::vector<Influence>> influences;
    std::vector<MorphTarget> morphTargets;
    std::vector<CustomAttribute> customAttributes;

    /// What was taken from the positions, if they were floats before that too. Adding it gives them back exactly.
    Vec3d removedOrigin;

    Indices points;
    Indices lines;
    Indices triangles;  ///< Counter-clockwise from the front; under a mirroring transform, clockwise.

    /// Empty if there is no such set.
    std::span<const Vec2f> texCoords(std::size_t set = 0) const {
        return set < texCoordSets.size() ? texCoordSets[set] : std::span<const Vec2f>();
    }
    bool isEmpty() const { return points.empty() && lines.empty() && triangles.empty(); }
    /// The list for primitives of one, two or three corners.
    Indices& listFor(std::size_t corners) { return corners == 1 ? points : corners == 2 ? lines : triangles; }
};

/// Along +z if the direction has no length.
Vec3f unitNormal(const Vec3d& direction);

/// Numbers the vertices that the primitives use from 0, in their order, and returns the numbers that they had.
Indices renumberUsedVertices(ModelMesh& mesh, std::size_t vertexCount);

/// A mesh without primitives, whose vertex `i` is vertex `sources[i]` of this one in every attribute.
ModelMesh verticesOf(const ModelMesh& mesh, std::span<const std::uint32_t> sources);

/// The same in place. The primitives stay as they are.
void selectVertices(ModelMesh& mesh, std::span<const std::uint32_t> sources);

/// Gives each triangle vertices of its own, with its normal.
void addFlatNormals(ModelMesh& mesh);

void reverseTriangles(ModelMesh& mesh);

/// Whether floats hold them exactly.
bool areFloats(std::span<const Vec3d> points);

/// What to take from points that lie far from zero, so that floats hold the rest well. Zero for most.
Vec3d originFor(std::span<const Vec3d> points);

/// Sets the positions, and returns the origin that they count from.
Vec3d setPositions(ModelMesh& mesh, std::span<const Vec3d> positions);

/// The vertices of line `number`.
std::array<std::int64_t, 2> lineOf(const PrimitiveRun& run, std::uint64_t number);

/// The vertices of triangle `number`. OpenGL leaves open how a quad or polygon is cut, and that shows if it is bent or
/// textured. This cuts as Mesa mostly does, so that a model looks like the scene in `osgserial render`.
std::array<std::int64_t, 3> triangleOf(const PrimitiveRun& run, std::uint64_t number);

/// Calls `visit(vertices, number)` for each point, line or triangle.
template <class Visit>
void forEachPrimitive(const PrimitiveRun& run, const Visit& visit) {
    using Vertices = std::span<const std::int64_t>;
    for (std::uint64_t i = 0, count = run.pointCount(); i < count; ++i) visit(Vertices(std::array{run.vertex(i)}), i);
    for (std::uint64_t i = 0, count = run.lineCount(); i < count; ++i) visit(Vertices(lineOf(run, i)), i);
    for (std::uint64_t i = 0, count = run.triangleCount(); i < count; ++i) visit(Vertices(triangleOf(run, i)), i);
}

/// `valueOf(each)` for each of `sources`.
template <class Sources, class ValueOf>
auto mapped(const Sources& sources, const ValueOf& valueOf) {
    std::vector<std::decay_t<decltype(valueOf(*sources.begin()))>> values;
    values.reserve(sources.size());
    for (const auto& each : sources) values.push_back(valueOf(each));
    return values;
}

}  // namespace osgserial::exchange
