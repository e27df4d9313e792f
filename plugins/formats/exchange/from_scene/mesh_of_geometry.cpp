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

/// A Corner in less room.
struct MeshCorner {
    std::uint32_t vertex = 0;
    std::uint32_t primitive = 0;
    std::uint32_t set = 0;
};

Vec3d pointAt(const VertexAttribute& attribute, const MeshCorner& at) {
    return attribute.elements.point(attribute.elementFor({at.vertex, at.primitive, at.set}));
}

Vec4f colorAt(const VertexAttribute& colors, const MeshCorner& at) {
    const Vec4f color = colors.value(colors.elementFor({at.vertex, at.primitive, at.set}));
    return {clampedToUnit(color.x), clampedToUnit(color.y), clampedToUnit(color.z), clampedToUnit(color.w)};
}

/// How many points, lines or triangles of a run make one primitive.
std::uint64_t piecesPerPrimitive(PrimitiveSet::Mode mode) {
    return mode == PrimitiveSet::Mode::Quads ? 2 : cornersPerPrimitive(mode) > 0 ? 1 : UINT64_MAX;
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
          normals_(unmorphed(geometry, Attribute::Normal)),
          colors_(geometry, Attribute::Color) {
        if (!recipe.usesColors) colors_.binding = Binding::Off;
    }

    DerivedMesh derive() {
        readPositions();
        readPrimitives();
        if (recipe_.reversesTriangles) reverseTriangles(mesh_);
        if (splitBy_ == nullptr) {
            corners_ =
                mapped(renumberUsedVertices(mesh_, positions_.size()), [](std::uint32_t i) { return MeshCorner{i}; });
        }
        const Vec3d origin =
            setPositions(mesh_, mapped(corners_, [&](const MeshCorner& at) { return positions_[at.vertex]; }));
        if (normals_.isUsed())
            mesh_.normals = mapped(corners_, [&](const MeshCorner& at) { return unitNormal(pointAt(normals_, at)); });
        const auto isStretched = [&](const MeshCorner& at) {
            return std::abs(lengthOf(pointAt(normals_, at)) - 1) > 0.01;
        };
        if (recipe_.showsNormalLengths && normals_.isUsed() && std::ranges::any_of(corners_, isStretched))
            losses_.add(geometry_, "meshes' normals of a length other than 1");
        if (colors_.varies())
            mesh_.colors = mapped(corners_, [&](const MeshCorner& at) { return colorAt(colors_, at); });
        readTexCoords();
        if (morph_ != nullptr) readMorphTargets();
        return {std::move(mesh_), origin, mapped(corners_, [](const MeshCorner& at) { return at.vertex; })};
    }

private:
    void readPositions() {
        const VertexAttribute vertices = unmorphed(geometry_, Attribute::Vertex);
        positions_.resize(vertices.size());
        isUsable_.resize(positions_.size());
        for (std::size_t i = 0; i < positions_.size(); ++i) {
            const std::optional<std::size_t> element = vertices.findElement({i});
            if (element) positions_[i] = vertices.elements.point(*element);
            isUsable_[i] = element && fitsFloats(positions_[i]);
        }
    }

    void readPrimitives() {
        const auto anyIs = [&](Binding binding) { return normals_.binding == binding || colors_.binding == binding; };
        if (anyIs(Binding::PerPrimitiveSet)) splitBy_ = &MeshCorner::set;
        if (anyIs(Binding::PerPrimitive)) splitBy_ = &MeshCorner::primitive;
        MeshCorner first;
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
    std::uint32_t readRun(PrimitiveRun run, const MeshCorner& first) {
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
                list.push_back(numberOf({static_cast<std::uint32_t>(vertex), primitive, first.set}));
        });
        if (run.mode == PrimitiveSet::Mode::Quads && !run.indices && hasUnevenQuad(run))
            losses_.add(geometry_, "meshes' uneven quads, which become triangles");
        return next;
    }

    /// Whether it shows along which diagonal a quad is cut. Without indices, Mesa decides that anew for each view.
    bool hasUnevenQuad(const PrimitiveRun& run) const {
        const VertexAttribute texCoords(geometry_, Attribute::TexCoord, recipe_.textureUnit);
        for (std::uint64_t first = 0; first + 4 <= run.count; first += 4) {
            const auto start = static_cast<std::size_t>(run.vertex(first));
            if (start >= positions_.size() || start + 4 > positions_.size()) return false;
            const Quad places{positions_[start], positions_[start + 1], positions_[start + 2], positions_[start + 3]};
            if (!changesEvenly(places, places)) return true;
            for (const VertexAttribute* source : {&normals_, &colors_, &texCoords}) {
                if (!source->isUsed() || source->binding != Binding::PerVertex) continue;
                const auto at = [&](std::size_t i) {
                    return pointAt(*source, {static_cast<std::uint32_t>(start + i)});
                };
                if (!changesEvenly({at(0), at(1), at(2), at(3)}, places)) return true;
            }
        }
        return false;
    }

    std::uint32_t numberOf(const MeshCorner& corner) {
        if (splitBy_ == nullptr) return corner.vertex;
        const auto [found, isNew] = cornerNumbers_.try_emplace(std::uint64_t{corner.*splitBy_} << 32 | corner.vertex,
                                                               static_cast<std::uint32_t>(corners_.size()));
        if (isNew) corners_.push_back(corner);
        return found->second;
    }

    void readTexCoords() {
        const VertexAttribute source(geometry_, Attribute::TexCoord, recipe_.textureUnit);
        if (!source.isUsed() && !recipe_.generatesTexCoords) return;
        mesh_.texCoordSets.emplace_back() = mapped(corners_, [&](const MeshCorner& at) {
            const Vec3d given = recipe_.generatesTexCoords ? positions_[at.vertex] : pointAt(source, at);
            const Vec3f moved = inFloats(transformPoint(given, recipe_.textureMatrix));
            return isFinite(moved) ? Vec2f{moved.x, moved.y} : Vec2f();
        });
    }

    void readMorphTargets() {
        const bool areShapes = morph_->method == animation::MorphGeometry::Method::Normalized;
        const auto offsetsIn = [&](VertexAttribute source, const auto& baseOf) {
            source.binding = Binding::PerVertex;
            return mapped(corners_, [&](const MeshCorner& at) {
                if (!source.findElement({at.vertex})) return Vec3f();
                const Vec3d offset = pointAt(source, at) - (areShapes ? baseOf(at) : Vec3d());
                return fitsFloats(offset) ? inFloats(offset) : Vec3f();
            });
        };
        const Geometry nothing;
        for (const animation::MorphGeometry::Target& each : morph_->targets) {
            const Geometry& shape = each.geometry ? *each.geometry : nothing;
            MorphTarget& target = mesh_.morphTargets.emplace_back(MorphTarget{shape.name});
            target.positions =
                offsetsIn({shape, Attribute::Vertex}, [&](const MeshCorner& at) { return positions_[at.vertex]; });
            if (morph_->morphNormals && normals_.isUsed() && normals_.binding == Binding::PerVertex) {
                target.normals =
                    offsetsIn({shape, Attribute::Normal}, [&](const MeshCorner& at) { return pointAt(normals_, at); });
            }
        }
    }

    const Geometry& geometry_;
    const animation::MorphGeometry* morph_;
    const MeshRecipe& recipe_;
    Losses& losses_;
    VertexAttribute normals_;
    VertexAttribute colors_;
    std::vector<Vec3d> positions_;
    std::vector<bool> isUsable_;
    /// Where values belong to primitives or their sets, each of those needs vertices of its own.
    std::uint32_t MeshCorner::*splitBy_ = nullptr;
    std::unordered_map<std::uint64_t, std::uint32_t> cornerNumbers_;
    std::vector<MeshCorner> corners_;
    ModelMesh mesh_;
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
    const VertexAttribute source(geometry, Attribute::Color);
    if (!source.varies()) return {source.isUsed() ? std::optional(colorAt(source, {})) : std::nullopt};
    std::size_t opaque = 0;
    while (opaque < source.elements.size && source.component(opaque, 3) >= 1) ++opaque;
    return {std::nullopt, true, opaque < source.elements.size};
}

bool hasNormals(const Geometry& geometry) { return unmorphed(geometry, Attribute::Normal).isUsed(); }

bool hasTexCoords(const Geometry& geometry, std::uint32_t unit) {
    return VertexAttribute(geometry, Attribute::TexCoord, unit).isUsed();
}

float clampedToUnit(double value) { return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0; }

}  // namespace osgserial::exchange
