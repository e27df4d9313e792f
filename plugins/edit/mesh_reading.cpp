#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <unordered_map>

#include "edited_scene.h"
#include "mesh.h"

namespace osgserial::edit {
namespace {

bool isDirectDraw(const Ref<PrimitiveSet>& set) {
    if (!set || set->numInstances > 1 || set->mode < InterleavedMesh::Mode::Points ||
        set->mode > InterleavedMesh::Mode::Polygon)
        return false;
    return isExactly<DrawElementsUShort>(*set) || isExactly<DrawElementsUInt>(*set) || isExactly<DrawArrays>(*set) ||
           isExactly<DrawElementsUByte>(*set) || isExactly<DrawArrayLengths>(*set) || isExactly<MultiDrawArrays>(*set);
}

class MeshReader {
public:
    explicit MeshReader(const Geometry& geometry) : geometry_(geometry) {}

    std::optional<InterleavedMesh> read() {
        const bool isPlain = geometry_.vertexArray && std::ranges::all_of(geometry_.primitiveSets, isDirectDraw) &&
                             staysWithin(runsOf(geometry_), VertexPositions(geometry_));
        if (!isPlain) return std::nullopt;
        addChannels();
        if (isDamaged_ || !mesh_.positions().isSpatial()) return std::nullopt;
        for (const Ref<PrimitiveSet>& set : geometry_.primitiveSets) {
            for (const PrimitiveRun& run : runsOf(*set)) addRun(run);
            ++set_;
        }
        for (std::size_t vertex = 0; vertex < mesh_.vertexCount() && !isDamaged_; ++vertex)
            isDamaged_ = !isFinite(mesh_.get(mesh_.positions(), vertex));
        return isDamaged_ ? std::nullopt : std::optional(std::move(mesh_));
    }

private:
    using Attribute = Geometry::Attribute;
    using Binding = Array::Binding;

    void addChannels() {
        sources_ = attributesOf(geometry_);
        isDamaged_ = !sources_.front().isUsed() || std::ranges::any_of(sources_, [](const VertexAttribute& each) {
            return !viewOf(each.array) || each.binding == Binding::Undefined;
        });
        std::erase_if(sources_, [](const VertexAttribute& each) { return !each.isUsed(); });
        std::stable_partition(sources_.begin(), sources_.end(),
                              [](const VertexAttribute& each) { return each.meaning != Attribute::Normal; });
        for (const VertexAttribute& source : sources_) {
            verticesDependOnDraw_ = verticesDependOnDraw_ || source.binding == Binding::PerPrimitiveSet ||
                                    source.binding == Binding::PerPrimitive;
            const bool normalize =
                source.isNormalized && (source.array->normalize || source.elements.type < NumberType::Float);
            mesh_.channels.push_back({source.meaning, source.unit, source.elements.type, source.elements.width,
                                      normalize, source.array->preserveDataType, mesh_.stride});
            mesh_.stride += mesh_.channels.back().size();
        }
    }

    void addRun(const PrimitiveRun& run) {
        const bool hasQuads = run.mode == InterleavedMesh::Mode::Quads || run.mode == InterleavedMesh::Mode::QuadStrip;
        InterleavedMesh::Draw draw{run.mode, {}, hasQuads && !run.indices};
        draw.indices.reserve(run.count);
        for (std::uint64_t position = 0; position < run.count; ++position) {
            const Corner corner = cornerOf(run, position, primitive_, set_);
            const auto next = static_cast<std::uint32_t>(mesh_.vertexCount());
            draw.indices.push_back(verticesDependOnDraw_ ? next
                                                         : numbers_.try_emplace(corner.vertex, next).first->second);
            if (draw.indices.back() == next) addVertex(corner);
        }
        primitive_ += run.primitiveCount();
        mesh_.add(std::move(draw));
    }

    void addVertex(const Corner& corner) {
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            const std::size_t size = mesh_.channels[i].size();
            const std::optional<std::size_t> element = sources_[i].findElement(corner);
            isDamaged_ = isDamaged_ || !element;
            if (isDamaged_) return;
            const auto* value = static_cast<const std::uint8_t*>(sources_[i].elements.data) + *element * size;
            mesh_.vertices.insert(mesh_.vertices.end(), value, value + size);
        }
    }

    const Geometry& geometry_;
    InterleavedMesh mesh_;
    std::vector<VertexAttribute> sources_;                    ///< One for each channel.
    std::unordered_map<std::size_t, std::uint32_t> numbers_;  ///< From the geometry's vertices to the mesh's.
    std::size_t set_ = 0;
    std::size_t primitive_ = 0;
    bool verticesDependOnDraw_ = false;
    bool isDamaged_ = false;
};

}  // namespace

std::optional<InterleavedMesh> InterleavedMesh::of(const Geometry& geometry) { return MeshReader(geometry).read(); }

}  // namespace osgserial::edit
