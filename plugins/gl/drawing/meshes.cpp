#include "drawing/meshes.h"

#include <osgserial/spatial/vectors.h>

#include <algorithm>

namespace osgserial::gl {
namespace {

/// The nearest to the array's own that OpenGL takes.
std::size_t widthFor(const CheckedMesh::Attribute& attribute) {
    const std::size_t own = attribute.elements.width;
    switch (attribute.meaning) {
        case Geometry::Attribute::Vertex:
        case Geometry::Attribute::Color: return std::max<std::size_t>(own, 3);
        case Geometry::Attribute::Normal:
        case Geometry::Attribute::SecondaryColor: return 3;
        case Geometry::Attribute::FogCoord: return 1;
        default: return own;
    }
}

/// Zero, unless the points lie close together for their distance from it. A sample of them tells.
Vec3d originFor(const ArrayView& points) {
    constexpr std::size_t samples = 64;
    constexpr double remoteness = 16;
    if (points.width == 4) return {};
    const Vec3d first = points.point(0);
    const double nearby = lengthOf(first) / remoteness;
    for (std::size_t i = 0; i < points.size; i += points.size / samples + 1) {
        if (!(lengthOf(points.point(i) - first) < nearby)) return {};
    }
    return first;
}

template <class Number>
std::vector<Number> converted(const CheckedMesh::Attribute& attribute, std::size_t count, std::size_t width,
                              const Vec3d& origin) {
    const std::array shift{origin.x, origin.y, origin.z, 0.0};
    std::vector<Number> numbers;
    numbers.reserve(count * width);
    for (std::size_t element = 0; element < count; ++element) {
        for (std::size_t i = 0; i < width; ++i) {
            const double number = attribute.component(std::min(element, attribute.elements.size - 1), i) - shift[i];
            if constexpr (std::is_integral_v<Number>) {
                numbers.push_back(static_cast<Number>(static_cast<std::int64_t>(number)));
            } else {
                numbers.push_back(static_cast<Number>(number));
            }
        }
    }
    return numbers;
}

GpuMesh::Constant constantOf(const CheckedMesh::Attribute& attribute, std::size_t sets) {
    GpuMesh::Constant constant{attribute.meaning, attribute.unit};
    const std::size_t count =
        attribute.binding == Array::Binding::Overall ? 1 : std::min(attribute.elements.size, sets);
    for (std::size_t element = 0; element < count; ++element) constant.values.push_back(attribute.value(element));
    return constant;
}

}  // namespace

Meshes::~Meshes() {
    for (const auto& meshes : meshes_) {
        for (const auto& [geometry, mesh] : meshes) {
            if (mesh.displayList != 0) glDeleteLists(mesh.displayList, 1);
        }
    }
}

const GpuMesh& Meshes::meshFor(const Geometry& geometry, bool mayMove) {
    const auto [known, isNew] = meshes_[mayMove ? 1 : 0].try_emplace(&geometry);
    if (!isNew) return known->second;
    const CheckedMesh checked(meshOf(geometry), problems_);
    if (checked.runs.empty()) return known->second;

    GpuMesh mesh;
    std::size_t mostInstances = 0;
    for (const CheckedMesh::Run& run : checked.runs) {
        addCall(mesh, run);
        mostInstances = std::max<std::size_t>(mostInstances, run.primitives.instances);
    }
    for (const CheckedMesh::Attribute& attribute : checked.attributes) {
        if (attribute.binding != Array::Binding::PerVertex) {
            mesh.constants.push_back(constantOf(attribute, checked.runs.back().set + 1));
        } else if (attribute.meaning == Geometry::Attribute::VertexAttrib) {
            // A VertexAttribDivisor makes it advance by instance.
            addStream(mesh, attribute, std::max(checked.vertexCount, mostInstances), false);
        } else {
            if (attribute.elements.size < checked.vertexCount)
                problems_.report("an array with fewer elements than there are vertices is filled up with its last");
            addStream(mesh, attribute, checked.vertexCount,
                      mayMove && attribute.meaning == Geometry::Attribute::Vertex);
        }
    }
    return known->second = std::move(mesh);
}

void Meshes::forget(const Geometry& geometry) {
    for (auto& meshes : meshes_) {
        const auto known = meshes.extract(&geometry);
        if (!known) continue;
        if (known.mapped().displayList != 0) glDeleteLists(known.mapped().displayList, 1);
        for (const Array* array : known.mapped().sharedArrays) {
            auto each = uploads_.lower_bound({array, {}, 0, false, false});
            while (each != uploads_.end() && std::get<0>(each->first) == array) each = uploads_.erase(each);
        }
    }
}

void Meshes::addStream(GpuMesh& mesh, const CheckedMesh::Attribute& attribute, std::size_t needed, bool mayMove) {
    const std::size_t count = std::max(attribute.elements.size, needed), width = widthFor(attribute);
    constexpr std::size_t worthSharing = 64;
    const bool isShared = attribute.array != nullptr && count >= worthSharing;
    if (isShared) mesh.sharedArrays.push_back(attribute.array);
    Upload own;
    Upload& stored =
        isShared ? uploads_[{attribute.array, attribute.meaning, count, attribute.isNormalized, mayMove}] : own;
    if (stored.range.buffer == 0) stored = upload(attribute, count, width, mayMove);
    if (mayMove) mesh.origin = stored.origin;
    mesh.streams.push_back({attribute.meaning, attribute.unit, stored.range, glInt(width), attribute.keepsIntegers});
}

Meshes::Upload Meshes::upload(const CheckedMesh::Attribute& attribute, std::size_t count, std::size_t width,
                              bool mayMove) {
    const ArrayView& elements = attribute.elements;
    const Vec3d origin = mayMove ? originFor(elements) : Vec3d();
    const auto store = [&](const auto& numbers) {
        return Upload{buffers_.store(bytesOf(ArrayView(std::span(numbers)))), origin};
    };
    if (attribute.keepsIntegers) return store(converted<std::uint32_t>(attribute, count, width, origin));
    if (elements.type != NumberType::Float || elements.size != count || elements.width != width || origin != Vec3d())
        return store(converted<float>(attribute, count, width, origin));
    return {buffers_.store(bytesOf(elements)), origin};
}

void Meshes::addCall(GpuMesh& mesh, const CheckedMesh::Run& run) {
    const PrimitiveRun& primitives = run.primitives;
    GpuMesh::Call call{.mode = glEnum(primitives.mode),
                       .first = glInt(primitives.firstVertex),
                       .count = glInt(primitives.count),
                       .instances = glInt(primitives.instances),
                       .set = run.set};
    if (const std::optional<ArrayView>& indices = primitives.indices) {
        call.indexType = indices->type == NumberType::UInt8    ? GL_UNSIGNED_BYTE
                         : indices->type == NumberType::UInt16 ? GL_UNSIGNED_SHORT
                                                               : GL_UNSIGNED_INT;
        call.indices = buffers_.store(bytesOf(*indices));
    }
    mesh.calls.push_back(call);
    mesh.triangles += primitives.triangleCount() * primitives.instances;
    mesh.lines += primitives.lineCount() * primitives.instances;
    mesh.points += primitives.pointCount() * primitives.instances;
}

}  // namespace osgserial::gl
