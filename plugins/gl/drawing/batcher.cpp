#include "drawing/batcher.h"

#include <osgserial/math/matrices.h>
#include <osgserial/spatial/vectors.h>

namespace osgserial::gl {
namespace {

bool canBeJoined(const CheckedMesh::Attribute& attribute) {
    if (attribute.binding == Array::Binding::PerPrimitiveSet) return false;
    switch (attribute.meaning) {
        case Geometry::Attribute::Vertex:
            return attribute.elements.type == NumberType::Float && attribute.elements.width <= 3;
        case Geometry::Attribute::TexCoord: return attribute.unit == 0 && attribute.elements.width <= 2;
        case Geometry::Attribute::Normal:
        case Geometry::Attribute::Color: return true;
        default: return false;
    }
}

/// Quads and polygons are left to the driver, whose outlines and flat shading differ from those of their triangles.
bool isPlainTriangles(const CheckedMesh::Run& run) {
    const PrimitiveSet::Mode mode = run.primitives.mode;
    return mode >= PrimitiveSet::Mode::Triangles && mode <= PrimitiveSet::Mode::TriangleFan &&
           run.primitives.instances == 1;
}

/// The inverse transpose of the part that turns and scales.
Matrix matrixForNormals(const Matrix& matrix) {
    const auto row = [&](std::size_t i) { return Vec3d{matrix.rows[i].x, matrix.rows[i].y, matrix.rows[i].z}; };
    const double factor = 1 / dot(row(0), cross(row(1), row(2)));
    Matrix result;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3d across = cross(row((i + 1) % 3), row((i + 2) % 3)) * factor;
        result.rows[i] = {across.x, across.y, across.z, 0};
    }
    return result;
}

/// OpenGL takes an address in place of an offset when no buffer is bound.
template <class T>
BufferRange inMemory(const std::vector<T>& elements) {
    return {0, std::bit_cast<std::size_t>(elements.data()), elements.size() * sizeof(T)};
}

}  // namespace

Batcher::Part Batcher::partFor(const Geometry& geometry) {
    constexpr std::uint64_t mostTriangles = 2 * mostVertices;
    if (const auto view = viewOf(geometry.vertexArray.get()); !view || view->size > mostVertices) return {};
    const CheckedMesh mesh(meshOf(geometry), problems_);
    std::uint64_t triangles = 0;
    for (const CheckedMesh::Run& run : mesh.runs) triangles += run.primitives.triangleCount();
    if (mesh.vertexCount > mostVertices || triangles > mostTriangles ||
        !std::ranges::all_of(mesh.runs, isPlainTriangles) || !std::ranges::all_of(mesh.attributes, canBeJoined)) {
        return {};
    }
    Part part{partVertices_.size(), partIndices_.size(), static_cast<std::uint16_t>(mesh.vertexCount),
              static_cast<std::uint16_t>(3 * triangles)};
    for (const auto& [run, set] : mesh.runs) {
        for (std::uint64_t i = 0; i < run.triangleCount(); ++i) {
            for (const std::int64_t corner : run.triangle(i)) partIndices_.push_back(static_cast<std::uint8_t>(corner));
        }
    }
    partVertices_.resize(part.firstVertex + mesh.vertexCount);
    for (const CheckedMesh::Attribute& attribute : mesh.attributes) {
        part.hasColors = part.hasColors || attribute.meaning == Geometry::Attribute::Color;
        for (std::size_t i = 0; i < mesh.vertexCount; ++i) {
            const Vec4f value = attribute.value(attribute.elementFor({i}));
            Vertex& vertex = partVertices_[part.firstVertex + i];
            switch (attribute.meaning) {
                case Geometry::Attribute::Vertex: vertex.position = {value.x, value.y, value.z}; break;
                case Geometry::Attribute::Normal: vertex.normal = {value.x, value.y, value.z}; break;
                case Geometry::Attribute::Color: vertex.color = value; break;
                default: vertex.texCoord = {value.x, value.y};
            }
        }
    }
    return part;
}

bool Batcher::add(const DrawItem& item) {
    if (!isAffine(item.modelView)) return false;
    const Vec4d& origin = item.modelView.rows[3];
    const auto [known, isNew] = parts_.try_emplace(item.geometry);
    if (isNew) known->second = partFor(*item.geometry);
    const Part& part = known->second;
    if (part.indexCount == 0) return false;

    for (const std::uint8_t index : std::span(partIndices_).subspan(part.firstIndex, part.indexCount))
        indices_.push_back(static_cast<std::uint16_t>(positions_.size() + index));
    const Matrix normalMatrix = matrixForNormals(item.modelView);
    const bool rescales = item.state->isOn(GlEnum::RescaleNormal);
    for (const Vertex& vertex : std::span(partVertices_).subspan(part.firstVertex, part.vertexCount)) {
        const Vec3d turned = transformDirection(inDoubles(vertex.position), item.modelView);
        const Vec3d normal = transformDirection(inDoubles(vertex.normal), normalMatrix);
        positions_.push_back(inFloats(turned + Vec3d{origin.x, origin.y, origin.z}));
        normals_.push_back(inFloats(rescales ? normalized(normal) : normal));
        colors_.push_back(part.hasColors ? vertex.color : item.state->color);
        texCoords_.push_back(vertex.texCoord);
    }
    return true;
}

GpuMesh Batcher::joined() const {
    GpuMesh mesh;
    mesh.streams = {{Geometry::Attribute::Vertex, 0, inMemory(positions_), 3},
                    {Geometry::Attribute::Normal, 0, inMemory(normals_), 3},
                    {Geometry::Attribute::Color, 0, inMemory(colors_), 4},
                    {Geometry::Attribute::TexCoord, 0, inMemory(texCoords_), 2}};
    mesh.calls = {{.mode = GL_TRIANGLES,
                   .count = glInt(indices_.size()),
                   .indexType = GL_UNSIGNED_SHORT,
                   .indices = inMemory(indices_)}};
    mesh.triangles = indices_.size() / 3;
    return mesh;
}

void Batcher::forget(const Geometry& geometry) {
    const auto known = parts_.extract(&geometry);
    if (!known || known.mapped().vertexCount == 0) return;
    forgottenVertices_ += known.mapped().vertexCount;
    if (2 * forgottenVertices_ < partVertices_.size()) return;
    parts_.clear();
    partVertices_.clear();
    partIndices_.clear();
    forgottenVertices_ = 0;
}

void Batcher::clear() {
    positions_.clear();
    normals_.clear();
    colors_.clear();
    texCoords_.clear();
    indices_.clear();
}

}  // namespace osgserial::gl
