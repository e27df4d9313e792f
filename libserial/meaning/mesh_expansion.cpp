// Indices are resolved array by array, which keeps the numbers of the vertices. A binding per primitive gives each
// corner a vertex of its own, so a rig's weights and a morph's targets must follow.

#include <osgserial/core/error.h>
#include <osgserial/core/mesh_expansion.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/unpacking.h>
#include <osgserial/meaning/corners.h>
#include <osgserial/meaning/mesh_expansion.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/array_slot.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <tuple>
#include <unordered_set>
#include <utility>

namespace osgserial {
namespace {

using animation::MorphGeometry;
using animation::RigGeometry;

const Geometry::OldStyleUse* oldStyleUseOf(const Geometry& geometry, const VertexAttribute& attribute) {
    const auto found = std::ranges::find_if(geometry.oldStyleUses, [&](const Geometry::OldStyleUse& use) {
        return use.attribute == attribute.meaning && use.unit == attribute.unit;
    });
    return found == geometry.oldStyleUses.end() ? nullptr : &*found;
}

/// Each under the name of the member that holds it.
std::vector<VertexAttribute> storedAttributesOf(const Geometry& geometry) {
    std::vector<VertexAttribute> all = attributesOf(geometry);
    if (!geometry.vertexArray && !all.empty() && all.front().meaning == Geometry::Attribute::Vertex)
        all.front() = VertexAttribute(geometry, Geometry::Attribute::VertexAttrib);
    return all;
}

bool isOldStyle(const Geometry& geometry, const VertexAttribute& attribute) {
    return attribute.array->binding == Array::Binding::PerPrimitive || oldStyleUseOf(geometry, attribute) != nullptr;
}

bool bindsPerPrimitive(const Geometry* geometry) {
    return std::ranges::any_of(storedAttributesOf(*geometry), [](const VertexAttribute& attribute) {
        return attribute.isUsed() && attribute.binding == Array::Binding::PerPrimitive;
    });
}

bool isStandardArray(const Array* array) {
    const std::optional<ArrayView> view = viewOf(array);
    return view && !array->provenance.standsFor && isSameClass(*array, *gatherElements(*view, 0, {}));
}

/// A custom class may hold more for each vertex than we know of.
bool isStandardMesh(const Geometry* geometry) {
    const std::type_info& type = typeid(*geometry);
    return (type == typeid(Geometry) || type == typeid(RigGeometry) || type == typeid(MorphGeometry)) &&
           !geometry->provenance.standsFor &&
           std::ranges::all_of(storedAttributesOf(*geometry), isStandardArray, &VertexAttribute::array);
}

/// The geometry and those that number their vertices as it does: a rig's source, and a morph's targets.
std::vector<const Geometry*> familyOf(const Geometry& geometry) {
    std::vector<const Geometry*> family{&geometry};
    if (const auto* rig = dynamic_cast<const RigGeometry*>(&geometry); rig != nullptr && rig->sourceGeometry)
        family.push_back(rig->sourceGeometry.get());
    if (const auto* morph = dynamic_cast<const MorphGeometry*>(family.back())) {
        for (const MorphGeometry::Target& target : morph->targets) {
            if (target.geometry) family.push_back(target.geometry.get());
        }
    }
    return family;
}

/// A new vertex for each corner of a mesh, and the primitive sets that draw them in order.
struct CornerVertices {
    std::vector<Corner> corners;
    std::vector<Ref<PrimitiveSet>> sets;
};

Ref<PrimitiveSet> consecutiveSetFor(const PrimitiveSet& set, const std::vector<PrimitiveRun>& runs, std::size_t first) {
    Ref<PrimitiveSet> result;
    if (runs.size() == 1) {
        const auto single = make<DrawArrays>();
        single->first = static_cast<std::int32_t>(first);
        single->count = static_cast<std::int32_t>(runs.front().count);
        result = single;
    } else {
        const auto chained = make<DrawArrayLengths>();
        chained->first = static_cast<std::int32_t>(first);
        for (const PrimitiveRun& run : runs) chained->lengths.push_back(static_cast<std::int32_t>(run.count));
        result = chained;
    }
    *result = set;
    result->bufferObject = nullptr;  // It was for indices.
    return result;
}

class MeshExpander {
public:
    explicit MeshExpander(const Limits& limits) : limits_(limits) {}

    void add(const Geometry& geometry) {
        const std::vector<const Geometry*> family = familyOf(geometry);
        if (std::ranges::any_of(family, bindsPerPrimitive)) {
            const CornerVertices* vertices =
                std::ranges::all_of(family, isStandardMesh) ? cornerVerticesOf(meshOf(geometry)) : nullptr;
            if (vertices == nullptr) return unexpanded_.insert(family.begin(), family.end());
            result_.replacements[&geometry] = expand(geometry, vertices->corners.empty() ? nullptr : vertices, true);
            return;
        }
        const auto needsIt = [&](const VertexAttribute& attribute) { return isOldStyle(geometry, attribute); };
        if (std::ranges::any_of(storedAttributesOf(geometry), needsIt) && isStandardMesh(&geometry))
            result_.replacements[&geometry] = expand(geometry, nullptr, false);
    }

    ExpandedMeshes finish() && {
        for (const Geometry* geometry : unexpanded_) result_.replacements.erase(geometry);
        return std::move(result_);
    }

private:
    /// Null if the mesh draws vertices that it does not have, or in a way that consecutive ones cannot repeat.
    const CornerVertices* cornerVerticesOf(const Geometry& mesh) {
        if (const auto known = cornerVertices_.find(&mesh); known != cornerVertices_.end()) return &known->second;
        if (!staysWithin(runsOf(mesh), VertexPositions(mesh))) return nullptr;
        for (const VertexAttribute& attribute : attributesOf(mesh)) addSource(attribute);

        CornerVertices vertices{{}, mesh.primitiveSets};
        std::size_t primitive = 0;
        for (std::size_t number = 0; number < vertices.sets.size(); ++number) {
            Ref<PrimitiveSet>& set = vertices.sets[number];
            if (!set) continue;
            if (set->provenance.standsFor) return nullptr;
            const std::size_t first = vertices.corners.size();
            const std::vector<PrimitiveRun> runs = runsOf(*set);
            for (const PrimitiveRun& run : runs) {
                const bool hasOwnInstances =
                    run.instances != static_cast<std::uint64_t>(std::max(set->numInstances, 1));
                if (hasOwnInstances || vertices.corners.size() + run.count > INT32_MAX) return nullptr;
                if (run.indices) addSource(*run.indices);
                claim(run.count * sizeof(Corner));
                for (std::uint64_t position = 0; position < run.count; ++position)
                    vertices.corners.push_back(cornerOf(run, position, primitive, number));
                primitive += run.primitiveCount();
            }
            if (!runs.empty()) set = consecutiveSetFor(*set, runs, first);
        }
        return &cornerVertices_.emplace(&mesh, std::move(vertices)).first->second;
    }

    /// Without `vertices`, the geometry keeps its own. `withFamily` gives the same ones to its source and targets.
    Ref<Geometry> expand(const Geometry& geometry, const CornerVertices* vertices, bool withFamily) {
        withFamily = withFamily && vertices != nullptr;
        Ref<Geometry>& copy = meshes_[{&geometry, vertices, withFamily}];
        if (copy) return copy;
        if (const auto* rig = dynamic_cast<const RigGeometry*>(&geometry)) {
            copy = copyOfRig(*rig, vertices, withFamily);
        } else if (const auto* morph = dynamic_cast<const MorphGeometry*>(&geometry)) {
            copy = copyOfMorph(*morph, vertices, withFamily);
        } else {
            copy = make<Geometry>(geometry);
        }
        copy->oldStyleUses.clear();
        if (vertices != nullptr && !copy->primitiveSets.empty()) copy->primitiveSets = vertices->sets;
        for (const VertexAttribute& attribute : storedAttributesOf(geometry)) {
            if (vertices == nullptr && !isOldStyle(geometry, attribute)) continue;
            const Geometry::OldStyleUse* use = oldStyleUseOf(geometry, attribute);
            Ref<Array>& array = arraySlot(*copy, attribute.meaning, attribute.unit);
            expandArray(array, attribute, use != nullptr ? use->normalize != 0 : array->normalize, vertices);
        }
        return copy;
    }

    Ref<Geometry> copyOfRig(const RigGeometry& rig, const CornerVertices* vertices, bool withFamily) {
        const auto copy = make<RigGeometry>(rig);
        if (vertices == nullptr) return copy;
        if (withFamily && rig.sourceGeometry)
            copy->sourceGeometry = expand(*rig.sourceGeometry, vertices, !as<RigGeometry>(rig.sourceGeometry));

        const auto oldVertexOf = [&](std::uint32_t vertex) { return vertices->corners[vertex].vertex; };
        claim(vertices->corners.size() * sizeof(std::uint32_t));
        std::vector<std::uint32_t> byOldVertex(vertices->corners.size());
        std::iota(byOldVertex.begin(), byOldVertex.end(), 0U);
        std::ranges::stable_sort(byOldVertex, {}, oldVertexOf);
        for (RigGeometry::Influence& bone : copy->influences) {
            for (const RigGeometry::VertexWeight& old : std::exchange(bone.weights, {})) {
                const auto first = std::ranges::lower_bound(byOldVertex, std::size_t{old.vertex}, {}, oldVertexOf);
                const auto last = std::ranges::upper_bound(byOldVertex, std::size_t{old.vertex}, {}, oldVertexOf);
                sourceBytes_ += sizeof old;
                claim(static_cast<std::size_t>(last - first) * sizeof old);
                std::for_each(first, last, [&](std::uint32_t vertex) { bone.weights.push_back({vertex, old.weight}); });
            }
        }
        return copy;
    }

    Ref<Geometry> copyOfMorph(const MorphGeometry& morph, const CornerVertices* vertices, bool withFamily) {
        const auto copy = make<MorphGeometry>(morph);
        if (vertices == nullptr) return copy;
        for (MorphGeometry::Target& target : copy->targets) {
            if (withFamily && target.geometry) target.geometry = expand(*target.geometry, vertices, false);
        }
        const auto expandSource = [&](Ref<Array>& array, Geometry::Attribute meaning) {
            if (array) expandArray(array, unmorphed(morph, meaning), array->normalize, vertices);
        };
        expandSource(copy->sourceVertices, Geometry::Attribute::Vertex);
        expandSource(copy->sourceNormals, Geometry::Attribute::Normal);
        return copy;
    }

    /// Replaces the attribute's array, unless that says it all by itself. Equal uses of an array share the result.
    void expandArray(Ref<Array>& array, const VertexAttribute& attribute, bool normalize,
                     const CornerVertices* vertices) {
        using enum Array::Binding;
        Array::Binding binding = attribute.binding;
        if (!attribute.isUsed() || (binding != PerVertex && binding != PerPrimitive)) vertices = nullptr;
        if (binding == PerPrimitive) binding = vertices != nullptr ? PerVertex : Off;  // Then it colours nothing.
        const bool isIndexed = attribute.indices && attribute.elements.size > 0;
        if (vertices == nullptr && !isIndexed && binding == array->binding && normalize == array->normalize) return;

        const void* indices = isIndexed ? attribute.indices->data : nullptr;
        Ref<Array>& expanded = arrays_[{array.get(), indices, attribute.binding, normalize, vertices}];
        if (!expanded) {
            const std::size_t size = attribute.elements.width * sizeOf(attribute.elements.type);
            expanded = gatherElements(attribute.elements, size, elementsFor(attribute, vertices, size));
            *expanded = *array;
            expanded->binding = binding;
            expanded->normalize = normalize;
        }
        array = expanded;
    }

    /// One for each new vertex, or else one for each value that the binding can choose.
    std::vector<std::uint32_t> elementsFor(VertexAttribute attribute, const CornerVertices* vertices,
                                           std::size_t elementSize) {
        if (attribute.elements.size == 0) return {};
        const std::size_t count = vertices != nullptr ? vertices->corners.size() : attribute.size();
        addSource(attribute);
        claim(count * elementSize);
        if (vertices == nullptr) attribute.binding = Array::Binding::PerVertex;

        std::vector<std::uint32_t> elements(count);
        for (std::size_t i = 0; i < count; ++i)
            elements[i] = static_cast<std::uint32_t>(attribute.elementFor(vertices ? vertices->corners[i] : Corner{i}));
        if (attribute.indices && checkedIndices_.emplace(attribute.indices->data, attribute.array).second) {
            attribute.binding = Array::Binding::PerVertex;
            for (std::size_t i = 0; i < attribute.size(); ++i)
                result_.badIndices += attribute.findElement({i}) ? 0U : 1U;
        }
        return elements;
    }

    void addSource(const ArrayView& view) {
        if (sources_.insert(view.data).second) sourceBytes_ += view.size * view.width * sizeOf(view.type);
    }

    void addSource(const VertexAttribute& attribute) {
        addSource(attribute.elements);
        if (attribute.indices) addSource(*attribute.indices);
    }

    /// Many meshes can share large arrays, and so ask for far more than the scene holds.
    void claim(std::uint64_t bytes) {
        Limits bounded = limits_;
        boundInflation(bounded, sourceBytes_);
        claimedBytes_ += bytes;
        if (claimedBytes_ <= bounded.maxInflatedBytes) return;
        throw Error(ErrorCode::LimitExceeded,
                    "expanding the indexed arrays and bindings per primitive takes more than " +
                        std::to_string(bounded.maxInflatedBytes) + " bytes, which is the limit \"inflated\"");
    }

    const Limits& limits_;
    ExpandedMeshes result_;
    std::unordered_set<const Geometry*> unexpanded_;  ///< Whole families, since their vertices must stay alike.
    std::map<const Geometry*, CornerVertices> cornerVertices_;
    std::map<std::tuple<const Geometry*, const CornerVertices*, bool>, Ref<Geometry>> meshes_;
    std::map<std::tuple<const Array*, const void*, Array::Binding, bool, const CornerVertices*>, Ref<Array>> arrays_;
    std::set<std::pair<const void*, const Array*>> checkedIndices_;
    std::unordered_set<const void*> sources_;
    std::uint64_t sourceBytes_ = 0;
    std::uint64_t claimedBytes_ = 0;
};

class SceneMeshExpansion final : public MeshExpansion {
public:
    ExpandedMeshes expand(const Registry& registry, const Ref<Object>& root, const Limits& limits) const override {
        MeshExpander expander(limits);
        forEachObject(registry, root, [&](const Ref<Object>& object) {
            if (const auto* geometry = dynamic_cast<const Geometry*>(object.get())) expander.add(*geometry);
        });
        return std::move(expander).finish();
    }
};

}  // namespace

void addMeshExpansion(Registry& registry) { registry.add(std::make_shared<SceneMeshExpansion>()); }

}  // namespace osgserial
