#include "relinker.h"

#include <osgserial/assets/scene_names.h>
#include <osgserial/scene/lod.h>

#include <algorithm>

namespace osgserial::cli {
namespace fs = std::filesystem;
namespace {

/// Whether the name leads to a file just as it is spelled, but for its backslashes.
bool leadsSomewhere(const fs::path& folder, std::string name) {
    std::ranges::replace(name, '\\', '/');
    std::error_code error;
    return fs::exists(folder / name, error);
}

/// Moves a node's DatabasePath into each of its names, so that one of them can change alone.
template <class Node>
void foldDatabasePath(const Ref<Object>& owner) {
    const Ref<Node> node = as<Node>(owner);
    if (!node) return;
    for (std::string& name : node->fileNames) {
        if (!name.empty()) name = FileReference{FileReference::Kind::Scene, {owner, &name}, owner}.fullName();
    }
    node->databasePath.clear();
}

}  // namespace

Relinker::Relinker(const Registry& registry, const ConvertRequest& request, const TreeLayout& layout,
                   const TreeFinder& tree, const std::string& scene, const WarningSink& onWarning)
    : registry_(registry),
      request_(request),
      layout_(layout),
      tree_(tree),
      scene_(scene),
      folder_(fs::path(scene).parent_path()),
      onWarning_(onWarning) {}

std::vector<std::string> Relinker::relink(const std::vector<FileReference>& references) const {
    struct Link {
        const FileReference& reference;
        std::optional<fs::path> file;
    };
    // All are looked up first, since following one can respell the others of its node.
    const FileFinder finder = tree_.finderFor(scene_);
    std::vector<Link> links;
    for (const FileReference& reference : references) {
        const std::string name = reference.fullName();
        if (!request_.embeds(reference) && name.find("://") == std::string::npos)
            links.push_back({reference, finder.find(name)});
    }

    std::vector<std::string> assets;
    for (const auto& [reference, file] : links) {
        const bool isScene = reference.kind == FileReference::Kind::Scene;
        const std::optional<std::string> target = file ? tree_.nameOf(*file) : std::nullopt;
        if (target && isScene) followScene(reference, *target);
        if (target && !isScene) assets.push_back(*target);
        if (!file && isScene) followMissingScene(reference);
        if (file && !target && (isScene || !request_.copyAssets)) warnIfOutOfReach(reference);
    }
    return assets;
}

void Relinker::followScene(const FileReference& reference, const std::string& target) const {
    std::string& name = *reference.name;
    const std::string fullName = reference.fullName();
    if (!staysInTree(fullName) && leadsSomewhere(layout_.input / folder_, fullName)) {
        warn(inQuotes(fullName) + " would still lead into IN, so it was made relative");
        foldDatabasePath<PagedLOD>(reference.owner);
        foldDatabasePath<ProxyNode>(reference.owner);
        name = fs::path(layout_.outputNameOf(target)).lexically_relative(folder_).generic_string();
    } else if (target == layout_.rootScene) {
        name = name.substr(0, name.find_last_of("/\\") + 1) + layout_.outputNameOf(target);
    } else {
        name = layout_.withNewExtension(name);
    }
}

/// One of the same format is a tile of this survey that has yet to arrive, and will then be converted like the rest.
void Relinker::followMissingScene(const FileReference& reference) const {
    warn("it names " + inQuotes(reference.fullName()) + ", which is missing");
    std::string& name = *reference.name;
    const std::optional<SceneName> own = parseSceneName(registry_, scene_);
    const std::optional<SceneName> named = parseSceneName(registry_, name);
    if (own && named && own->format == named->format && staysInTree(name)) name = layout_.withNewExtension(name);
}

void Relinker::warnIfOutOfReach(const FileReference& reference) const {
    const std::string name = reference.fullName();
    if (!leadsSomewhere(layout_.input / folder_, name) || leadsSomewhere(layout_.output / folder_, name)) return;
    warn(inQuotes(name) + " lies outside IN, and the output does not reach it" +
         (reference.kind == FileReference::Kind::Scene ? "" : "; add --copy-assets --allow-outside"));
}

bool Relinker::staysInTree(const std::string& name) const {
    std::string withSlashes = name;
    std::ranges::replace(withSlashes, '\\', '/');
    return !isAbsoluteName(name) && nameInTree(".", folder_ / withSlashes);
}

void Relinker::warn(const std::string& message) const { onWarning_({message, (layout_.input / scene_).string()}); }

}  // namespace osgserial::cli
