#include "texture_use.h"

#include <osgserial/meaning/state.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/texture_state.h>

#include <algorithm>
#include <cmath>

#include "mesh.h"
#include "sensitivity.h"

namespace osgserial::edit {
namespace {

/// A texture, or something that changes its coordinates.
struct Mapping {
    std::uint32_t unit = 0;
    const StateAttribute* attribute = nullptr;
    bool overrides = false;
    auto operator<=>(const Mapping&) const = default;
};

void addMappings(const StateSet& state, std::set<Mapping>& mappings) {
    for (std::uint32_t unit = 0; unit < state.textureAttributes.size(); ++unit) {
        for (const auto& [attribute, flags] : state.textureAttributes[unit]) {
            const auto matrix = as<TexMat>(attribute);
            const bool movesCoordinates = matrix && (matrix->matrix != Matrix() || matrix->updateCallback);
            if (!as<Texture>(attribute) && !as<PointSprite>(attribute) && !movesCoordinates) continue;
            const StateKey key = keyOf(*attribute, unit);
            std::erase_if(mappings, [&](const Mapping& above) {
                return !above.overrides && keyOf(*above.attribute, above.unit) == key;
            });
            mappings.insert({unit, attribute.get(), (flags & StateFlags::overrides) != 0});
        }
    }
}

/// Imported maps are textures whose mode is off. A uniform may give them the coordinates of another unit.
std::set<const StateAttribute*> unseenTexturesOf(const EditedScene& work) {
    const auto isOff = [](const StateSet::ModeEntry& entry) {
        return entry.mode == GlEnum::Texture2D && (entry.flags & (StateFlags::on | StateFlags::inherits)) == 0;
    };
    std::set<const StateAttribute*> unseen;
    for (const Ref<StateSet>& state : work.all<StateSet>()) {
        for (std::size_t unit = 0; unit < std::min(state->textureModes.size(), state->textureAttributes.size());
             ++unit) {
            if (std::ranges::none_of(state->textureModes[unit], isOff)) continue;
            for (const StateSet::AttributeEntry& entry : state->textureAttributes[unit])
                unseen.insert(entry.attribute.get());
        }
    }
    return unseen;
}

/// Whether it draws with its state, or hands that to other files.
bool usesState(const Node& node, const NodeClass& kind) {
    using enum NodeRole;
    constexpr std::array roles{PagedLod, LevelsByError, Proxy, TerrainTile, SphereSegment, LightPoints};
    return kind.drawsItself || dynamic_cast<const Drawable*>(&node) != nullptr ||
           std::ranges::count(roles, kind.role) > 0;
}

/// Returns false if the mesh has no usable coordinates.
bool addMesh(const TextureUse::Mesh& mesh, TextureUse& use) {
    const VertexAttribute texCoords(*mesh.geometry, Geometry::Attribute::TexCoord, mesh.unit);
    const std::vector<std::size_t> elements = drawnTexCoordsOf(mesh);
    for (const std::size_t element : elements) {
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const double value = texCoords.component(element, axis);
            if (!std::isfinite(value)) return false;
            use.ranges[axis].include({value, value});
        }
    }
    use.meshes.push_back(mesh);
    return !elements.empty();
}

}  // namespace

std::vector<std::size_t> drawnTexCoordsOf(const TextureUse::Mesh& mesh) {
    const VertexAttribute texCoords(*mesh.geometry, Geometry::Attribute::TexCoord, mesh.unit);
    const std::vector<PrimitiveRun> runs = runsOf(*mesh.geometry);
    const bool isPlain = texCoords.binding == Array::Binding::PerVertex && texCoords.elements.width < 4;
    if (!isPlain || !staysWithin(runs, VertexPositions(*mesh.geometry))) return {};
    std::vector<std::size_t> elements;
    for (const PrimitiveRun& run : runs) {
        for (std::uint64_t corner = 0; corner < run.count; ++corner) {
            const auto element = texCoords.findElement({static_cast<std::size_t>(run.vertex(corner))});
            if (!element) return {};
            elements.push_back(*element);
        }
    }
    std::ranges::sort(elements);
    elements.erase(std::unique(elements.begin(), elements.end()), elements.end());
    return elements;
}

std::vector<TextureUse> movableTexturesOf(const EditedScene& work, Skipped& skipped) {
    const NodeGraph graph(work.document.root);
    const std::vector<Sensitivity> sensitivities = sensitivitiesOf(graph);
    Skipped otherMeshes;
    const std::vector<Ref<Geometry>> plainList = work.plainMeshes(otherMeshes);
    const std::set<Ref<Node>> plain(plainList.begin(), plainList.end());

    std::unordered_map<const StateAttribute*, TextureUse> uses;
    std::unordered_map<const StateAttribute*, const char*> obstacles;
    for (const StateAttribute* each : unseenTexturesOf(work))
        obstacles[each] = "maps and textures that are switched off";
    std::vector<std::set<Mapping>> mappings(graph.entries.size());  // Through any of the paths to each node.
    NodeClasses classes;
    for (std::size_t position = mappings.size(); position-- > 0;) {
        const Ref<Node>& node = graph.entries[position].node;
        const NodeClass& kind = classes.of(*node);
        std::set<Mapping> own = std::move(mappings[position]);
        if (const Ref<const StateSet> state = ownStateOf(*node, kind.role)) addMappings(*state, own);
        for (const std::size_t child : graph.entries[position].children) mappings[child].insert(own.begin(), own.end());

        const Sensitivity& sensitivity = sensitivities[position];
        for (const Mapping& each : own) {
            const char*& obstacle = obstacles[each.attribute];
            if (sensitivity.toAnything) obstacle = "textures of shaders or unknown classes";
            if (obstacle != nullptr || !usesState(*node, kind)) continue;
            if (!plain.contains(node)) {
                obstacle = "textures of skins, shapes, text or other files";
            } else if (own.size() > 1 || sensitivity.toCoordinates) {
                obstacle = "textures beside another, or with generated or transformed coordinates";
            } else if (!addMesh({as<Geometry>(node), each.unit}, uses[each.attribute])) {
                obstacle = "textures of meshes without usable coordinates";
            }
        }
    }

    const Holders holders = work.holders();
    std::vector<TextureUse> movable;
    for (const Ref<Texture>& texture : work.all<Texture>()) {
        const Ref<Texture2D> flat = isExactly<Texture2D>(*texture) ? as<Texture2D>(texture) : nullptr;
        const bool isPicture = flat && flat->image && isExactly<Image>(*flat->image) && !flat->updateCallback &&
                               isHeldOnlyBy<StateSet>(holders, *flat) && isHeldOnlyBy<Texture>(holders, *flat->image);
        const char* obstacle = isPicture ? obstacles[flat.get()] : "textures that are no plain 2D picture";
        if (flat && !flat->image) obstacle = "textures without an image";
        if (isPicture && (flat->userDataContainer || flat->image->userDataContainer))
            obstacle = "textures with user data";
        if (obstacle != nullptr) {
            skipped.add(obstacle);
        } else if (uses.contains(flat.get())) {
            movable.emplace_back(std::move(uses[flat.get()])).texture = flat;
        }
    }
    return movable;
}

}  // namespace osgserial::edit
