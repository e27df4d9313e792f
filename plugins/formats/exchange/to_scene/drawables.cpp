#include "to_scene/drawables.h"

#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/animation/updaters.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <iterator>
#include <utility>

namespace osgserial::exchange {
namespace {

void addPrimitiveSet(Geometry& geometry, PrimitiveSet::Mode mode, Indices indices, std::size_t vertexCount) {
    if (indices.empty()) return;
    const auto leaps = [](std::uint32_t before, std::uint32_t after) { return after != before + 1; };
    if (vertexCount <= INT32_MAX && std::ranges::adjacent_find(indices, leaps) == indices.end()) {
        const auto consecutive = make<DrawArrays>();
        consecutive->mode = mode;
        consecutive->first = static_cast<decltype(consecutive->first)>(indices.front());
        consecutive->count = static_cast<decltype(consecutive->count)>(indices.size());
        return geometry.primitiveSets.push_back(consecutive);
    }
    if (vertexCount > UINT16_MAX)
        return geometry.primitiveSets.push_back(make<DrawElementsUInt>(mode, std::move(indices)));
    geometry.primitiveSets.push_back(make<DrawElementsUShort>(
        mode, mapped(indices, [](std::uint32_t each) { return static_cast<std::uint16_t>(each); })));
}

template <class T>
Ref<Array> arrayOrNull(std::vector<T> values) {
    return values.empty() ? nullptr : make<ArrayOf<T>>(std::move(values));
}

/// Gives the sets that no texture uses the first free units.
std::vector<std::optional<UnitCoordinates>> withOtherSets(std::vector<std::optional<UnitCoordinates>> units,
                                                          const std::vector<std::vector<Vec2f>>& sets) {
    for (std::size_t set = 0; set < sets.size(); ++set) {
        if (sets[set].empty() || std::ranges::any_of(units, [&](const auto& unit) { return unit && unit->set == set; }))
            continue;
        const auto free = std::ranges::find_if(units, [](const auto& unit) { return !unit; });
        (free != units.end() ? *free : units.emplace_back()) = UnitCoordinates{set};
    }
    return units;
}

/// Units with the same coordinates share an array.
void addTexCoords(Geometry& geometry, std::vector<std::vector<Vec2f>> sets,
                  const std::vector<std::optional<UnitCoordinates>>& used) {
    const std::vector<std::optional<UnitCoordinates>> units = withOtherSets(used, sets);
    std::map<UnitCoordinates, Ref<Array>> arrays;
    for (const std::optional<UnitCoordinates>& unit : units) {
        if (unit && unit->set < sets.size()) arrays[*unit];
    }
    for (auto each = arrays.begin(); each != arrays.end(); ++each) {
        const UnitCoordinates& wanted = each->first;
        const bool isLastUse = std::next(each) == arrays.end() || std::next(each)->first.set != wanted.set;
        std::vector<Vec2f> values = isLastUse ? std::exchange(sets[wanted.set], {}) : sets[wanted.set];
        for (Vec2f& value : values) value = wanted.transform.of(value);
        each->second = arrayOrNull(std::move(values));
    }
    geometry.texCoordArrays = mapped(units, [&](const auto& unit) { return unit ? arrays[*unit] : nullptr; });
    while (!geometry.texCoordArrays.empty() && !geometry.texCoordArrays.back()) geometry.texCoordArrays.pop_back();
}

/// Some drivers take the locations below 6 for the normal and the colours, and those from 8 for texture coordinates.
void addCustomAttributes(Geometry& geometry, const std::vector<CustomAttribute>& attributes) {
    std::size_t location = 6;
    for (const auto& [name, values] : attributes) {
        if (location == 8) location += geometry.texCoordArrays.size();
        values->name = name;
        values->binding = Array::Binding::PerVertex;
        geometry.vertexAttribArrays.resize(++location);
        geometry.vertexAttribArrays.back() = values;
    }
}

std::vector<Vec3f> offsetBy(std::vector<Vec3f> values, const std::vector<Vec3f>& offsets) {
    for (std::size_t i = 0; i < std::min(values.size(), offsets.size()); ++i) values[i] = values[i] + offsets[i];
    return values;
}

}  // namespace

DrawableMaker::DrawableMaker(Model& model, const Registry& registry)
    : model_(model), states_(model, registry), isNeededAgain_(model.meshes.size()) {
    std::vector<std::optional<std::size_t>> materials(model.meshes.size());
    for (const ModelNode& node : model.nodes) {
        for (const auto& [mesh, material] : node.parts) {
            if (std::exchange(materials[mesh], material).value_or(material) != material || !node.joints.empty())
                isNeededAgain_[mesh] = true;
        }
    }
}

Ref<Geometry> DrawableMaker::geometryOf(const Part& part, const ModelNode& node) {
    if (!model_.meshes[part.mesh].morphTargets.empty()) return morphOf(part, node);
    Ref<Geometry>& geometry = geometries_[part];
    if (geometry) return geometry;
    ModelMesh& mesh = model_.meshes[part.mesh];
    fill(*(geometry = make<Geometry>()), isNeededAgain_[part.mesh] ? mesh : std::exchange(mesh, {}), part.material);
    return geometry;
}

Ref<Geometry> DrawableMaker::morphOf(const Part& part, const ModelNode& node) {
    const ModelMesh& mesh = model_.meshes[part.mesh];
    ModelNode unskinned;
    unskinned.morphWeights = node.morphWeights;
    const auto morph = make<animation::MorphGeometry>();
    fill(*morph, posed(mesh, unskinned, {}), part.material);
    morph->dataVariance = DataVariance::Dynamic;
    morph->updateCallback = make<animation::UpdateMorphGeometry>();
    morph->sourceVertices = arrayOrNull(mesh.positions);
    morph->sourceNormals = arrayOrNull(mesh.normals);
    morph->morphNormals = !mesh.normals.empty();
    for (std::size_t i = 0; i < mesh.morphTargets.size(); ++i) {
        const MorphTarget& target = mesh.morphTargets[i];
        const auto shape = make<Geometry>();
        shape->name = target.name;
        shape->vertexArray = arrayOrNull(offsetBy(mesh.positions, target.positions));
        shape->normalArray = arrayOrNull(offsetBy(mesh.normals, target.normals));
        morph->targets.push_back({shape, i < node.morphWeights.size() ? node.morphWeights[i] : 0});
    }
    return morph;
}

Ref<Geometry> DrawableMaker::rigOf(const Part& part, const ModelNode& node, const std::vector<std::string>& boneNames,
                                   const std::vector<Matrix>& world) {
    const ModelMesh& mesh = model_.meshes[part.mesh];
    const auto rig = make<animation::RigGeometry>();
    fill(*rig, posed(mesh, node, world), part.material);
    rig->updateCallback = make<animation::UpdateRigGeometry>();
    rig->sourceGeometry = geometryOf(part, node);
    rig->influences = mapped(boneNames, [](const std::string& name) {
        return animation::RigGeometry::Influence{name, {}};
    });
    for (std::uint32_t vertex = 0; vertex < mesh.influences.size(); ++vertex) {
        for (const auto& [joint, weight] : mesh.influences[vertex])
            rig->influences[joint].weights.push_back({vertex, weight});
    }
    std::erase_if(rig->influences, [](const auto& influence) { return influence.weights.empty(); });
    return rig;
}

void DrawableMaker::fill(Geometry& geometry, ModelMesh mesh, std::size_t material) {
    const Vec4f& tint = model_.materials[material].color;
    const StateMaker::State& state = states_.stateOf(material, !mesh.colors.empty());
    const std::size_t vertexCount = mesh.positions.size();
    geometry.name = mesh.name;
    geometry.stateSet = state.set;
    geometry.vertexArray = arrayOrNull(std::move(mesh.positions));
    geometry.normalArray = arrayOrNull(std::move(mesh.normals));
    for (Vec4f& color : mesh.colors) color = {color.x * tint.x, color.y * tint.y, color.z * tint.z, color.w * tint.w};
    geometry.colorArray = arrayOrNull(std::move(mesh.colors));
    if (!geometry.colorArray && switchesLightingOff(model_.materials[material]))
        geometry.colorArray = make<Vec4Array>(std::vector{tint}, Array::Binding::Overall);
    addTexCoords(geometry, std::move(mesh.texCoordSets), state.coordinates);
    addCustomAttributes(geometry, mesh.customAttributes);
    addPrimitiveSet(geometry, PrimitiveSet::Mode::Triangles, std::move(mesh.triangles), vertexCount);
    addPrimitiveSet(geometry, PrimitiveSet::Mode::Lines, std::move(mesh.lines), vertexCount);
    addPrimitiveSet(geometry, PrimitiveSet::Mode::Points, std::move(mesh.points), vertexCount);
}

}  // namespace osgserial::exchange
