#include "named_files.h"

#include <osgserial/assets/scene_names.h>
#include <osgserial/assets/unknown_references.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/paths.h>
#include <osgserial/meaning/children.h>

#include <algorithm>
#include <map>
#include <utility>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

struct NamedFiles {
    std::vector<fs::path> scenes;
    std::vector<fs::path> assets;  ///< But for those that will be embedded.
    bool placesScenes = false;  ///< It loads one below a transform, or in another way than a PagedLOD or a ProxyNode.
};

NamedFiles filesNamedBy(const FolderRequest& request, const fs::path& scene) {
    // Each warning comes again with its file's conversion.
    Conversion reading(request.registry, request.options, {}, request.newSources(), [](const Warning& /*warning*/) {});
    reading.read(scene);
    const FileFinder finder = FileFinder::of(reading.document());
    NamedFiles named;
    // In place, an earlier run may have edited the scene already, so the names from before the edits count too.
    if (request.options.inPlace && request.options.edits.byName != edit::NamedEdits()) {
        for (const FileReference& reference : reading.references()) {
            const auto file = finder.find(reference.fullName());
            if (file && reference.kind == FileReference::Kind::Scene) named.scenes.push_back(*file);
        }
    }
    edit::NamedEditor editor(request.registry, request.options.edits.byName);
    reading.editByName(editor);
    const std::vector<Ref<Group>> loaders = groupsLoadingFilesInPlace(reading.document().root);
    const std::set<Ref<Object>> loadsInPlace(loaders.begin(), loaders.end());
    for (const FileReference& reference : reading.references()) {
        if (reference.kind == FileReference::Kind::Scene && !loadsInPlace.contains(reference.owner))
            named.placesScenes = true;
        const auto file = request.embeds(reference) ? std::nullopt : finder.find(reference.fullName());
        if (file) (reference.kind == FileReference::Kind::Scene ? named.scenes : named.assets).push_back(*file);
    }
    for (const UnknownReference& reference : unknownReferencesOf(reading.document())) {
        const bool isScene = isTileName(request.registry, reference.name);
        named.placesScenes = named.placesScenes || isScene;
        (isScene ? named.scenes : named.assets).push_back(reference.file);
    }
    dismantle(request.registry, reading.document().root);
    return named;
}

/// Visits the tiles of the listing in order, and returns those that cannot be read.
std::vector<FileFailure> readNames(const FolderRequest& request, const TreeLayout& layout, const TreeListing& files,
                                   const std::function<void(const std::string&, const NamedFiles&)>& visit) {
    const auto tiles = [&](const TreeVisitor& visitTile) {
        files([&](const TreeEntry& entry) {
            const bool isTile = entry.name == layout.rootScene || isTileName(request.registry, entry.name);
            if (entry.kind == TreeEntry::Kind::File && isTile) visitTile(entry);
        });
    };
    const auto read = [&](const TreeEntry& tile, const WarningSink& /*onWarning*/) -> BatchConclusion {
        return
            [&visit, name = tile.name, named = filesNamedBy(request, layout.input / tile.name)] { visit(name, named); };
    };
    BatchOptions options = request.folder.batch;
    options.onFailure = {};
    BatchReport report = runBatch(layout.input, tiles, read, options);
    if (report.wasCancelled) throw FolderRequest::Cancelled();
    return std::move(report.failures);
}

using LoadedFiles = std::map<fs::path, std::vector<fs::path>>;

bool leadsTo(const LoadedFiles& loadedBy, const fs::path& from, const fs::path& target) {
    std::set<fs::path> reached{from};
    for (std::vector waiting{from}; !waiting.empty();) {
        const auto children = loadedBy.find(waiting.back());
        waiting.pop_back();
        if (children == loadedBy.end()) continue;
        std::ranges::copy_if(children->second, std::back_inserter(waiting),
                             [&](const fs::path& child) { return reached.insert(child).second; });
    }
    return reached.contains(target);
}

}  // namespace

std::set<std::string> filesNamedFromRoot(const FolderRequest& request, const TreeLayout& layout) {
    std::set<std::string> found;
    std::set<std::string> read;  // By real path: a link to a folder above gives a file endless names.
    std::vector<TreeEntry> unread;
    const auto add = [&](const std::optional<std::string>& name) {
        if (!name || !found.insert(*name).second || !layout.isScene(*name)) return;
        const fs::path real = realPathOf(layout.input / *name);
        if (read.insert(real.string()).second) unread.push_back(entryOf(layout.input, *name));
        if (!request.options.inPlace) return;
        if (const auto realName = realNameInTree(layout.input, real)) found.insert(*realName);
    };
    for (add(layout.rootScene); !unread.empty();) {
        const std::vector<TreeEntry> level = std::exchange(unread, {});
        const auto listing = [&](const TreeVisitor& visit) { std::ranges::for_each(level, visit); };
        readNames(request, layout, listing, [&](const std::string& /*scene*/, const NamedFiles& named) {
            for (const fs::path& file : named.scenes) add(layout.nameOf(file));
            for (const fs::path& file : named.assets) add(layout.nameOf(file));
        });
    }
    return found;
}

std::set<std::string> assetsNamedBy(const FolderRequest& request, const TreeLayout& layout, const TreeListing& files) {
    std::set<std::string> assets;
    readNames(request, layout, files, [&](const std::string& /*scene*/, const NamedFiles& named) {
        for (const fs::path& file : named.assets) {
            if (const auto name = layout.nameOf(file)) assets.insert(*name);
        }
    });
    return assets;
}

LoadedScenes scenesLoadedBy(const FolderRequest& request, const TreeLayout& layout, const TreeListing& files,
                            const std::function<bool(const std::string&)>& counts) {
    LoadedFiles loadedBy;
    std::set<fs::path> loaded;
    bool areInPlace = true;
    const auto note = [&](const std::string& name, const NamedFiles& named) {
        const fs::path scene = realPathOf(layout.input / name);
        std::vector<fs::path>& children = loadedBy[scene];
        std::ranges::transform(named.scenes, std::back_inserter(children), realPathOf);
        std::erase(children, scene);
        loaded.insert(children.begin(), children.end());
        areInPlace = areInPlace && !named.placesScenes;
    };
    // A damaged root may load any scene, and another damaged tile any in its folder or below.
    for (const auto& [name, error] : readNames(request, layout, files, note)) {
        if (!counts(name)) continue;
        const fs::path damaged = realPathOf(layout.input / name);
        for (const auto& [scene, children] : loadedBy) {
            if (loaded.contains(scene) || leadsTo(loadedBy, scene, damaged)) continue;
            if (loaded.contains(damaged) && !nameInTree(damaged.parent_path(), scene)) continue;
            Diagnostic cause = error.diagnostic();
            cause.message += "; nothing was moved, since it may load " + inQuotes(scene.filename().string()) +
                             ", which would then move twice; mend it first";
            throw Error(error.code(), std::move(cause));
        }
    }
    return {std::move(loaded), areInPlace};
}

}  // namespace osgserial
