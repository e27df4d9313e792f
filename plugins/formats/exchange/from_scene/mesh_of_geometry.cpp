#include "from_scene/mesh_of_geometry.h"

#include <osgserial/scene/animation/deformation.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include <exchange/arrays.h>
#include <exchange/model.h>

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
    /// Without `checksCorners`, each position is looked at once, and derive() gives up if one is unusable.
    MeshDeriver(const Geometry& geometry, const MeshRecipe& recipe, bool checksCorners, Losses& losses)
        : geometry_(geometry),
          morph_(dynamic_cast<const animation::MorphGeometry*>(&geometry)),
          recipe_(recipe),
          checksCorners_(checksCorners),
          losses_(losses),
          vertices_(unmorphed(geometry, Attribute::Vertex)),
          normals_(unmorphed(geometry, Attribute::Normal)),
          colors_(geometry, Attribute::Color) {
        if (!recipe.usesColors) colors_.binding = Binding::Off;
        for (std::uint32_t location = 0; location < geometry.vertexAttribArrays.size(); ++location) {
            const VertexAttribute each(geometry, Attribute::VertexAttrib, location);
            if (each.isUsed() && each.array != VertexPositions(geometry).array()) custom_.push_back(each);
        }
    }

    std::optional<DerivedMesh> derive() {
        readPrimitives();
        if (recipe_.reversesTriangles) reverseTriangles(mesh_);
        if (splitBy_ == nullptr) {
            corners_ =
                mapped(renumberUsedVertices(mesh_, vertices_.size()), [](std::uint32_t i) { return MeshCorner{i}; });
        }
        const std::vector<Vec3d> positions =
            mapped(corners_, [&](const MeshCorner& at) { return positionOf(at.vertex); });
        if (!std::ranges::all_of(positions, fitsFloats)) return std::nullopt;
        const Vec3d origin = setPositions(mesh_, positions);
        if (normals_.isUsed())
            mesh_.normals = mapped(corners_, [&](const MeshCorner& at) { return unitNormal(pointAt(normals_, at)); });
        const auto isStretched = [&](const MeshCorner& at) {
            return std::abs(lengthOf(pointAt(normals_, at)) - 1) > 0.01;
        };
        if (recipe_.showsNormalLengths && normals_.isUsed() && std::ranges::any_of(corners_, isStretched))
            losses_.add(geometry_, "meshes' normals of a length other than 1");
        if (colors_.varies())
            mesh_.colors = mapped(corners_, [&](const MeshCorner& at) { return colorAt(colors_, at); });
        for (const TexCoordSource& source : recipe_.texCoordSets) readTexCoords(source);
        readCustomAttributes();
        if (morph_ != nullptr) readMorphTargets();
        return DerivedMesh{std::move(mesh_), origin, mapped(corners_, [](const MeshCorner& at) { return at.vertex; })};
    }

private:
    /// Infinite if there is none.
    Vec3d positionOf(std::size_t vertex) const {
        const std::optional<std::size_t> element = vertices_.findElement({vertex});
        return element ? vertices_.elements.point(*element) : Vec3d{HUGE_VAL, 0, 0};
    }

    void readPrimitives() {
        const auto anyIs = [&](Binding binding) {
            return normals_.binding == binding || colors_.binding == binding ||
                   std::ranges::count(custom_, binding, &VertexAttribute::binding) > 0;
        };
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
        const std::size_t vertexCount = vertices_.size();
        if (!run.indices && run.count > vertexCount) {
            addDamage();
            run.count = vertexCount;
        }
        const std::uint64_t pieces = piecesPerPrimitive(run.mode);
        std::uint32_t next = first.primitive;
        forEachPrimitive(run, [&](std::span<const std::int64_t> vertices, std::uint64_t number) {
            const auto primitive =
                static_cast<std::uint32_t>(first.primitive + (number < pieces ? 0 : number / pieces));
            next = primitive + 1;
            for (const std::int64_t vertex : vertices) {
                const auto position = static_cast<std::size_t>(vertex);
                if (position >= vertexCount || (checksCorners_ && !fitsFloats(positionOf(position))))
                    return addDamage();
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
        const VertexAttribute texCoords(geometry_, Attribute::TexCoord,
                                        recipe_.texCoordSets.empty() ? 0 : recipe_.texCoordSets.front().unit);
        for (std::uint64_t first = 0; first + 4 <= run.count; first += 4) {
            const auto start = static_cast<std::size_t>(run.vertex(first));
            if (start >= vertices_.size() || start + 4 > vertices_.size()) return false;
            const Quad places{positionOf(start), positionOf(start + 1), positionOf(start + 2), positionOf(start + 3)};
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

    void readTexCoords(const TexCoordSource& source) {
        const VertexAttribute array(geometry_, Attribute::TexCoord, source.unit);
        bool hasDepth = false;
        mesh_.texCoordSets.push_back(mapped(corners_, [&](const MeshCorner& at) {
            const Vec3d given = source.isGenerated ? positionOf(at.vertex) : pointAt(array, at);
            const Vec3f moved = inFloats(transformPoint(given, source.matrix));
            hasDepth |= given.z != 0;
            return isFinite(moved) ? Vec2f{moved.x, moved.y} : Vec2f();
        }));
        if (hasDepth && !source.isGenerated && source.matrix == Matrix())
            losses_.add(*array.array, "arrays' third texture coordinates");
    }

    std::string nameOfAttribute(const VertexAttribute& attribute) const {
        if (!attribute.array->name.empty()) return attribute.array->name;
        if (recipe_.program != nullptr) {
            for (const auto& [name, location] : recipe_.program->attributeBindings) {
                if (location == attribute.unit && !name.empty()) return name;
            }
        }
        return "attribute" + std::to_string(attribute.unit);
    }

    void readCustomAttributes() {
        std::set<std::string> names;
        for (const VertexAttribute& attribute : custom_) {
            const Ref<Array> values = selectElements(*attribute.array, mapped(corners_, [&](const MeshCorner& at) {
                return static_cast<std::uint32_t>(attribute.elementFor({at.vertex, at.primitive, at.set}));
            }));
            values->normalize = attribute.isNormalized;
            mesh_.customAttributes.push_back({takeFreeName(nameOfAttribute(attribute), names), values});
        }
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
                offsetsIn({shape, Attribute::Vertex}, [&](const MeshCorner& at) { return positionOf(at.vertex); });
            if (morph_->morphNormals && normals_.isUsed() && normals_.binding == Binding::PerVertex) {
                target.normals =
                    offsetsIn({shape, Attribute::Normal}, [&](const MeshCorner& at) { return pointAt(normals_, at); });
            }
        }
    }

    const Geometry& geometry_;
    const animation::MorphGeometry* morph_;
    const MeshRecipe& recipe_;
    bool checksCorners_;
    Losses& losses_;
    VertexAttribute vertices_;
    VertexAttribute normals_;
    VertexAttribute colors_;
    std::vector<VertexAttribute> custom_;
    /// Where values belong to primitives or their sets, each of those needs vertices of its own.
    std::uint32_t MeshCorner::*splitBy_ = nullptr;
    std::unordered_map<std::uint64_t, std::uint32_t> cornerNumbers_;
    std::vector<MeshCorner> corners_;
    ModelMesh mesh_;
};

}  // namespace

DerivedMesh deriveMesh(const Geometry& geometry, const MeshRecipe& recipe, Losses& losses) {
    if (geometry.secondaryColorArray) losses.add(geometry, "meshes' secondary colours");
    if (geometry.fogCoordArray) losses.add(geometry, "meshes' fog coordinates");
    for (const Ref<Array>& each : geometry.vertexAttribArrays) {
        if (each && !viewOf(each.get())) losses.add(*each, "vertex attributes of an unknown type");
    }
    if (std::optional<DerivedMesh> derived = MeshDeriver(geometry, recipe, false, losses).derive())
        return std::move(*derived);
    return MeshDeriver(geometry, recipe, true, losses).derive().value();
}

std::optional<Vec4f> overallColorOf(const Geometry& geometry) {
    const VertexAttribute colors(geometry, Attribute::Color);
    return colors.isUsed() && !colors.varies() ? std::optional(colorAt(colors, {})) : std::nullopt;
}

bool hasNormals(const Geometry& geometry) { return unmorphed(geometry, Attribute::Normal).isUsed(); }

bool hasTexCoords(const Geometry& geometry, std::uint32_t unit) {
    return VertexAttribute(geometry, Attribute::TexCoord, unit).isUsed();
}

float clampedToUnit(double value) { return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0; }

}  // namespace osgserial::exchange
