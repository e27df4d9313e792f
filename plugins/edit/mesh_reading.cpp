#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <unordered_map>

#include "mesh.h"
#include "workpiece.h"

namespace osgserial::edit {
namespace {

bool isDirectDraw(const Ref<PrimitiveSet>& set) {
    if (!set || set->numInstances > 1 || set->mode < Mesh::Mode::Points || set->mode > Mesh::Mode::Polygon)
        return false;
    return isExactly<DrawElementsUShort>(*set) || isExactly<DrawElementsUInt>(*set) || isExactly<DrawArrays>(*set) ||
           isExactly<DrawElementsUByte>(*set) || isExactly<DrawArrayLengths>(*set) || isExactly<MultiDrawArrays>(*set);
}

class MeshReader {
public:
    explicit MeshReader(const Geometry& geometry) : geometry_(geometry) {}

    std::optional<Mesh> read() {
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

    struct Source {
        ArrayView values;
        Binding binding = Binding::PerVertex;
        std::optional<ArrayView> indices = {};
    };

    void addChannels() {
        addChannel(geometry_.vertexArray, Attribute::Vertex);
        addChannel(geometry_.colorArray, Attribute::Color);
        addChannel(geometry_.secondaryColorArray, Attribute::SecondaryColor);
        addChannel(geometry_.fogCoordArray, Attribute::FogCoord);
        for (std::uint32_t unit = 0; unit < geometry_.texCoordArrays.size(); ++unit)
            addChannel(geometry_.texCoordArrays[unit], Attribute::TexCoord, unit);
        for (std::uint32_t unit = 0; unit < geometry_.vertexAttribArrays.size(); ++unit)
            addChannel(geometry_.vertexAttribArrays[unit], Attribute::VertexAttrib, unit);
        addChannel(geometry_.normalArray, Attribute::Normal);
    }

    void addChannel(const Ref<Array>& array, Attribute attribute, std::uint32_t unit = 0) {
        if (!array) return;
        const std::optional<ArrayView> values = viewOf(array.get());
        Source source{values.value_or(ArrayView()), array->binding};
        bool normalize = array->normalize;
        for (const Geometry::OldStyleUse& use : geometry_.oldStyleUses) {
            if (use.attribute != attribute || use.unit != unit) continue;
            source.binding = use.binding;
            source.indices = viewOf(use.indices.get());
            normalize = use.normalize != 0;
        }
        if (attribute == Attribute::Vertex || attribute == Attribute::TexCoord) source.binding = Binding::PerVertex;
        isDamaged_ = isDamaged_ || !values;
        // OpenSceneGraph draws as if such an array were not there.
        const bool isUnused = source.binding == Binding::Off || source.values.size == 0;
        if (isUnused && attribute != Attribute::Vertex) return;

        verticesDependOnDraw_ = verticesDependOnDraw_ || source.binding == Binding::PerPrimitiveSet ||
                                source.binding == Binding::PerPrimitive;
        sources_.push_back(source);
        mesh_.channels.push_back({attribute, unit, source.values.type, source.values.width, normalize,
                                  array->preserveDataType, mesh_.stride});
        mesh_.stride += mesh_.channels.back().size();
    }

    void addRun(const PrimitiveRun& run) {
        const std::uint64_t corners = cornersPerPrimitive(run.mode);
        const bool hasQuads = run.mode == Mesh::Mode::Quads || run.mode == Mesh::Mode::QuadStrip;
        Mesh::Draw draw{run.mode, {}, hasQuads && !run.indices};
        draw.indices.reserve(run.count);
        for (std::uint64_t corner = 0; corner < run.count; ++corner) {
            const auto vertex = static_cast<std::size_t>(run.vertex(corner));
            const auto next = static_cast<std::uint32_t>(mesh_.vertexCount());
            draw.indices.push_back(verticesDependOnDraw_ ? next : numbers_.try_emplace(vertex, next).first->second);
            if (draw.indices.back() == next) addVertex(vertex, primitive_ + (corners > 0 ? corner / corners : 0));
        }
        primitive_ += corners > 0 ? run.count / corners : 1;
        mesh_.add(std::move(draw));
    }

    void addVertex(std::size_t vertex, std::size_t primitive) {
        for (std::size_t i = 0; i < sources_.size(); ++i) {
            const std::size_t size = mesh_.channels[i].size();
            const std::optional<std::size_t> element = elementOf(sources_[i], vertex, primitive);
            isDamaged_ = isDamaged_ || !element;
            if (isDamaged_) return;
            const auto* value = static_cast<const std::uint8_t*>(sources_[i].values.data) + *element * size;
            mesh_.vertices.insert(mesh_.vertices.end(), value, value + size);
        }
    }

    std::optional<std::size_t> elementOf(const Source& source, std::size_t vertex, std::size_t primitive) const {
        std::size_t element = 0;
        switch (source.binding) {
            case Binding::Overall: break;
            case Binding::PerPrimitiveSet: element = set_; break;
            case Binding::PerPrimitive: element = primitive; break;
            case Binding::PerVertex: element = vertex; break;
            default: return std::nullopt;
        }
        if (source.indices) {
            const double index = element < source.indices->size ? source.indices->number(element) : -1;
            if (!(index >= 0 && index < static_cast<double>(source.values.size))) return std::nullopt;
            element = static_cast<std::size_t>(index);
        }
        return element < source.values.size ? std::optional(element) : std::nullopt;
    }

    const Geometry& geometry_;
    Mesh mesh_;
    std::vector<Source> sources_;                             ///< One for each channel.
    std::unordered_map<std::size_t, std::uint32_t> numbers_;  ///< From the geometry's vertices to the mesh's.
    std::size_t set_ = 0;
    std::size_t primitive_ = 0;
    bool verticesDependOnDraw_ = false;
    bool isDamaged_ = false;
};

}  // namespace

std::optional<Mesh> Mesh::of(const Geometry& geometry) { return MeshReader(geometry).read(); }

}  // namespace osgserial::edit
