#include "unread_parts.h"

#include <algorithm>
#include <set>

#include <exchange/hints.h>

namespace osgserial::gltf {
namespace {

template <class Item>
void addUnused(const std::vector<Item>& entries, const std::set<int>& used, const std::string& kind, Losses& losses) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
        if (!used.contains(static_cast<int>(i))) losses.add(kind, 1, entries[i].name);
    }
}

template <class Item>
void addExtras(const std::vector<Item>& entries, const std::string& owners, Losses& losses) {
    for (const Item& entry : entries) {
        const tinygltf::Value& extras = entry.extras;
        const bool hasAny = extras.IsObject() ? extras.Keys().size() > (extras.Has(exchange::hintsKey) ? 1U : 0U)
                                              : extras.Type() != tinygltf::NULL_TYPE;
        if (hasAny) losses.add("extras of " + owners);
    }
}

}  // namespace

void addLossesOfUnreadParts(const LoadedFile& loaded, const std::vector<int>& readNodes, Losses& losses) {
    const tinygltf::Model& file = loaded.model;
    std::set<int> meshes;
    std::set<int> skins;
    std::set<int> materials;
    for (const int position : readNodes) {
        const tinygltf::Node& node = file.nodes[static_cast<std::size_t>(position)];
        if (node.mesh < 0) continue;
        skins.insert(node.skin);
        if (!meshes.insert(node.mesh).second) continue;
        for (const Entry& primitive : loaded.primitivesOf(node.mesh)) materials.insert(primitive.reference("material"));
    }
    addUnused(file.nodes, {readNodes.begin(), readNodes.end()}, "nodes outside the scene", losses);
    addUnused(file.meshes, meshes, "meshes outside the scene", losses);
    addUnused(file.skins, skins, "unused skins", losses);
    addUnused(file.materials, materials, "unused materials", losses);
    addUnused(file.scenes, {std::max(file.defaultScene, 0)}, "further scenes", losses);
    losses.add("cameras", file.cameras.size());
    losses.add("lights", file.lights.size());

    addExtras(file.materials, "materials", losses);
    addExtras(file.textures, "textures", losses);
    addExtras(file.samplers, "textures", losses);
    addExtras(file.skins, "skins", losses);
    addExtras(file.animations, "animations", losses);
    for (const tinygltf::Animation& animation : file.animations) {
        addExtras(animation.channels, "animations", losses);
        addExtras(animation.samplers, "animations", losses);
    }
}

}  // namespace osgserial::gltf
