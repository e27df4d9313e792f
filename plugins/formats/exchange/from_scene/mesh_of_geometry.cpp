#include "from_scene/mesh_of_geometry.h"

#include <osgserial/scene/animation/deformation.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <unordered_map>

namespace osgserial::exchange {
namespace {

using Binding = Array::Binding;
using Attribute = Geometry::Attribute;

/// All that can choose an element of an attribute.
struct Corner {
    std::uint32_t vertex = 0;
    std::uint32_t set = 0;
    std::uint32_t primitive = 0;
};

/// An array as a geometry uses it.
class AttributeSource {
public:
    AttributeSource(const Geometry& geometry, const Array* array, Attribute attribute, std::size_t unit = 0)
        : values_(viewOf(array).value_or(ArrayView())) {
        if (values_.size == 0) return;
        binding = array->binding;
        for (const Geometry::OldStyleUse& use : geometry.oldStyleUses) {
            if (use.attribute != attribute || use.unit != unit) continue;
            binding = use.binding;
            indices_ = viewOf(use.indices.get());
        }
        if (attribute == Attribute::TexCoord || binding == Binding::Undefined) binding = Binding::PerVertex;
    }

    static AttributeSource normalsOf(const Geometry& geometry) {
        const auto* morph = dynamic_cast<const animation::MorphGeometry*>(&geometry);
        const Ref<Array>& array =
            morph != nullptr && morph->sourceNormals ? morph->sourceNormals : geometry.normalArray;
        return {geometry, array.get(), Attribute::Normal};
    }
    static AttributeSource colorsOf(const Geometry& geometry) {
        return {geometry, geometry.colorArray.get(), Attribute::Color};
    }
    static AttributeSource texCoordsOf(const Geometry& geometry, std::size_t unit) {
        const Array* array = unit < geometry.texCoordArrays.size() ? geometry.texCoordArrays[unit].get() : nullptr;
        return {geometry, array, Attribute::TexCoord, unit};
    }

    bool isOn() const { return binding != Binding::Off; }
    bool varies() const { return isOn() && binding != Binding::Overall; }
    std::size_t size() const { return values_.size; }
    bool reaches(std::size_t vertex) const { return vertex < (indices_ ? indices_->size : values_.size); }

    Vec3d point(const Corner& corner) const { return values_.point(elementFor(corner)); }
    Vec4f color(const Corner& corner) const { return colorAt(elementFor(corner)); }

    Vec4f colorAt(std::size_t element) const {
        const double full = withNumberType(values_.type, [](auto zero) {
            return std::is_integral_v<decltype(zero)> ? static_cast<double>(std::numeric_limits<decltype(zero)>::max())
                                                      : 1;
        });
        const auto channel = [&](std::size_t i) {
            return i < values_.width ? clampedToUnit(values_.number(element, i) / full) : 1;
        };
        return {channel(0), channel(1), channel(2), channel(3)};
    }

    Binding binding = Binding::Off;

private:
    /// Past the end of a list, its last element holds.
    std::size_t elementFor(const Corner& corner) const {
        std::size_t element = binding == Binding::PerVertex         ? corner.vertex
                              : binding == Binding::PerPrimitiveSet ? corner.set
                              : binding == Binding::PerPrimitive    ? corner.primitive
                                                                    : 0;
        if (indices_ && indices_->size > 0) {
            const double index = indices_->number(std::min(element, indices_->size - 1));
            element = index >= 0 && index < static_cast<double>(values_.size) ? static_cast<std::size_t>(index) : 0;
        }
        return std::min(element, values_.size - 1);
    }

    ArrayView values_;
    std::optional<ArrayView> indices_;
};

/// How many points, lines or triangles of a run share a per-primitive value.
std::uint64_t piecesPerPrimitive(PrimitiveSet::Mode mode) {
    using Mode = PrimitiveSet::Mode;
    return mode == Mode::Points || mode == Mode::Lines || mode == Mode::Triangles ? 1
           : mode == Mode::Quads                                                  ? 2
                                                                                  : UINT64_MAX;
}

bool fitsFloats(const Vec3d& point) { return lengthOf(point) < 1e37; }

using Quad = std::array<Vec3d, 4>;

/// Whether both diagonals have the same value where they cross.
bool changesEvenly(const Quad& values, const Quad& places) {
    const Vec3d one = places[2] - places[0];
    const Vec3d other = places[3] - places[1];
    const Vec3d normal = cross(one, other);
    if (dot(normal, normal) == 0) return true;
    const auto shareTo = [&](const Vec3d& diagonal) {
        return dot(cross(places[1] - places[0], diagonal), normal) / dot(normal, normal);
    };
    const Vec3d alongOne = values[2] - values[0];
    const Vec3d alongOther = values[3] - values[1];
    const Vec3d gap = values[0] - values[1] + alongOne * shareTo(other) - alongOther * shareTo(one);
    return lengthOf(gap) <= 1e-3 * (lengthOf(alongOne) + lengthOf(alongOther));
}

class MeshDeriver {
public:
    MeshDeriver(const Geometry& geometry, const MeshRecipe& recipe, Losses& losses)
        : geometry_(geometry),
          morph_(dynamic_cast<const animation::MorphGeometry*>(&geometry)),
          recipe_(recipe),
          losses_(losses),
          normals_(AttributeSource::normalsOf(geometry)),
          colors_(AttributeSource::colorsOf(geometry)) {
        if (!recipe.usesColors) colors_.binding = Binding::Off;
    }

    DerivedMesh derive() {
        readPositions();
        readPrimitives();
        if (recipe_.reversesTriangles) reverseTriangles(mesh_);
        if (splitBy_ == nullptr) {
            corners_ =
                mapped(renumberUsedVertices(mesh_, positions_.size()), [](std::uint32_t i) { return Corner{i}; });
        }
        const Vec3d origin =
            setPositions(mesh_, mapped(corners_, [&](const Corner& at) { return positions_[at.vertex]; }));
        if (normals_.isOn())
            mesh_.normals = mapped(corners_, [&](const Corner& at) { return unitNormal(normals_.point(at)); });
        const auto isStretched = [&](const Corner& at) { return std::abs(lengthOf(normals_.point(at)) - 1) > 0.01; };
        if (recipe_.showsNormalLengths && normals_.isOn() && std::ranges::any_of(corners_, isStretched))
            losses_.add(geometry_, "meshes' normals of a length other than 1");
        if (colors_.varies()) mesh_.colors = mapped(corners_, [&](const Corner& at) { return colors_.color(at); });
        readTexCoords();
        if (morph_ != nullptr) readMorphTargets();
        return {std::move(mesh_), origin, mapped(corners_, [](const Corner& at) { return at.vertex; })};
    }

private:
    void readPositions() {
        const VertexPositions vertices(geometry_);
        const std::optional<ArrayView> unmorphed = viewOf(morph_ != nullptr ? morph_->sourceVertices.get() : nullptr);
        positions_.resize(unmorphed ? unmorphed->size : vertices.size());
        isUsable_.resize(positions_.size());
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            const std::optional<Vec3d> found =
                unmorphed ? unmorphed->point(i) : vertices.find(static_cast<std::int64_t>(i));
            isUsable_[i] = found && fitsFloats(*found);
            positions_[i] = found.value_or(Vec3d());
        }
    }

    void readPrimitives() {
        const auto anyIs = [&](Binding binding) { return normals_.binding == binding || colors_.binding == binding; };
        if (anyIs(Binding::PerPrimitiveSet)) splitBy_ = &Corner::set;
        if (anyIs(Binding::PerPrimitive)) splitBy_ = &Corner::primitive;
        Corner first;
        for (const Ref<PrimitiveSet>& set : geometry_.primitiveSets) {
            if (set && set->mode >= PrimitiveSet::Mode::Patches) losses_.add(*set, "sets of patches");
            for (const PrimitiveRun& run : set ? runsOf(*set) : std::vector<PrimitiveRun>()) {
                if (run.instances > 1) losses_.add(*set, "instanced draws, of which one instance is kept");
                first.primitive = readRun(run, first);
            }
            ++first.set;
        }
    }

    /// Returns the number of the next primitive.
    std::uint32_t readRun(PrimitiveRun run, const Corner& first) {
        const auto addDamage = [&] { losses_.add(geometry_, "parts of geometries with missing or infinite vertices"); };
        if (!run.indices && run.count > positions_.size()) {
            addDamage();
            run.count = positions_.size();
        }
        const std::uint64_t pieces = piecesPerPrimitive(run.mode);
        std::uint32_t next = first.primitive;
        forEachPrimitive(run, [&](std::span<const std::int64_t> vertices, std::uint64_t number) {
            const auto primitive =
                static_cast<std::uint32_t>(first.primitive + (number < pieces ? 0 : number / pieces));
            next = primitive + 1;
            for (const std::int64_t vertex : vertices) {
                const auto position = static_cast<std::size_t>(vertex);
                if (position >= isUsable_.size() || !isUsable_[position]) return addDamage();
            }
            Indices& list = mesh_.listFor(vertices.size());
            for (const std::int64_t vertex : vertices)
                list.push_back(numberOf({static_cast<std::uint32_t>(vertex), first.set, primitive}));
        });
        if (run.mode == PrimitiveSet::Mode::Quads && !run.indices && hasUnevenQuad(run))
            losses_.add(geometry_, "meshes' uneven quads, which become triangles");
        return next;
    }

    /// Whether it shows along which diagonal a quad is cut. Without indices, Mesa decides that anew for each view.
    bool hasUnevenQuad(const PrimitiveRun& run) const {
        const AttributeSource texCoords = AttributeSource::texCoordsOf(geometry_, recipe_.textureUnit);
        for (std::uint64_t first = 0; first + 4 <= run.count; first += 4) {
            const auto start = static_cast<std::size_t>(run.vertex(first));
            if (start >= positions_.size() || start + 4 > positions_.size()) return false;
            const Quad places{positions_[start], positions_[start + 1], positions_[start + 2], positions_[start + 3]};
            if (!changesEvenly(places, places)) return true;
            for (const AttributeSource* source : {&normals_, &colors_, &texCoords}) {
                if (source->binding != Binding::PerVertex) continue;
                const auto at = [&](std::size_t i) { return source->point({static_cast<std::uint32_t>(start + i)}); };
                if (!changesEvenly({at(0), at(1), at(2), at(3)}, places)) return true;
            }
        }
        return false;
    }

    std::uint32_t numberOf(const Corner& corner) {
        if (splitBy_ == nullptr) return corner.vertex;
        const auto [found, isNew] = cornerNumbers_.try_emplace(std::uint64_t{corner.*splitBy_} << 32 | corner.vertex,
                                                               static_cast<std::uint32_t>(corners_.size()));
        if (isNew) corners_.push_back(corner);
        return found->second;
    }

    void readTexCoords() {
        const AttributeSource source = AttributeSource::texCoordsOf(geometry_, recipe_.textureUnit);
        if (!source.isOn() && !recipe_.generatesTexCoords) return;
        mesh_.texCoords = mapped(corners_, [&](const Corner& at) {
            const Vec3d given = recipe_.generatesTexCoords ? positions_[at.vertex] : source.point(at);
            const Vec3f moved = inFloats(transformPoint(given, recipe_.textureMatrix));
            return isFinite(moved) ? Vec2f{moved.x, moved.y} : Vec2f();
        });
    }

    void readMorphTargets() {
        const bool areShapes = morph_->method == animation::MorphGeometry::Method::Normalized;
        const auto offsetsIn = [&](AttributeSource source, const auto& baseOf) {
            source.binding = Binding::PerVertex;
            return mapped(corners_, [&](const Corner& at) {
                if (!source.reaches(at.vertex)) return Vec3f();
                const Vec3d offset = source.point(at) - (areShapes ? baseOf(at) : Vec3d());
                return fitsFloats(offset) ? inFloats(offset) : Vec3f();
            });
        };
        const Geometry nothing;
        for (const animation::MorphGeometry::Target& each : morph_->targets) {
            const Geometry& shape = each.geometry ? *each.geometry : nothing;
            MorphTarget& target = mesh_.morphTargets.emplace_back(MorphTarget{shape.name});
            target.positions = offsetsIn({shape, shape.vertexArray.get(), Attribute::Vertex},
                                         [&](const Corner& at) { return positions_[at.vertex]; });
            if (morph_->morphNormals && normals_.binding == Binding::PerVertex) {
                target.normals =
                    offsetsIn(AttributeSource::normalsOf(shape), [&](const Corner& at) { return normals_.point(at); });
            }
        }
    }

    const Geometry& geometry_;
    const animation::MorphGeometry* morph_;
    const MeshRecipe& recipe_;
    Losses& losses_;
    AttributeSource normals_;
    AttributeSource colors_;
    std::vector<Vec3d> positions_;
    std::vector<bool> isUsable_;
    /// Where values belong to primitives or their sets, each of those needs vertices of its own.
    std::uint32_t Corner::*splitBy_ = nullptr;
    std::unordered_map<std::uint64_t, std::uint32_t> cornerNumbers_;
    std::vector<Corner> corners_;
    Mesh mesh_;
};

}  // namespace

DerivedMesh deriveMesh(const Geometry& geometry, const MeshRecipe& recipe, Losses& losses) {
    const bool hasOtherAttributes = geometry.secondaryColorArray || geometry.fogCoordArray ||
                                    std::ranges::any_of(geometry.vertexAttribArrays, [&](const Ref<Array>& each) {
                                        return each && each.get() != VertexPositions(geometry).array();
                                    });
    if (hasOtherAttributes) losses.add(geometry, "further vertex attributes of geometries");
    return MeshDeriver(geometry, recipe, losses).derive();
}

GeometryColors colorsOf(const Geometry& geometry) {
    const AttributeSource source = AttributeSource::colorsOf(geometry);
    if (!source.varies()) return {source.isOn() ? std::optional(source.color({})) : std::nullopt};
    std::size_t opaque = 0;
    while (opaque < source.size() && source.colorAt(opaque).w == 1) ++opaque;
    return {std::nullopt, true, opaque < source.size()};
}

bool hasNormals(const Geometry& geometry) { return AttributeSource::normalsOf(geometry).isOn(); }

bool hasTexCoords(const Geometry& geometry, std::size_t unit) {
    return AttributeSource::texCoordsOf(geometry, unit).isOn();
}

float clampedToUnit(double value) { return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0; }

}  // namespace osgserial::exchange
