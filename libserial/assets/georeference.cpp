#include <osgserial/assets/common_origin.h>
#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/georeference.h>
#include <osgserial/assets/map_projection.h>
#include <osgserial/core/sources.h>
#include <osgserial/math/matrices.h>
#include <osgserial/meaning/children.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/user_values.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <set>
#include <utility>

#include "given_place.h"
#include "origin_text.h"

namespace osgserial {
namespace {

constexpr std::string_view systemKey = "SRS", originKey = "SRSOrigin";

/// Marks an origin that setGeoreference() has stated, so that a height offset is not added twice. It is a bit of the
/// value's Provenance::presentFields that no field has: clone() keeps it, and no file does.
constexpr std::uint32_t settledBit = 1U << 31;

/// The node with the user values, and the transforms above it.
struct Bearer {
    Ref<Node> node;
    Matrix toScene;
};

std::optional<Bearer> bearerOf(const Document& document) {
    constexpr int deepest = 64;  // The way down may be a cycle.
    Bearer bearer{as<Node>(document.root), {}};
    for (int depth = 0; bearer.node && depth < deepest; ++depth) {
        if (userValueOf<std::string>(*bearer.node, systemKey) || userValueOf<std::string>(*bearer.node, originKey))
            return bearer;
        const Ref<Group> group = as<Group>(bearer.node);
        if (!group || group->children.size() != 1) break;
        bearer = {group->children.front(), localMatrixOf(*group) * bearer.toScene};
    }
    return std::nullopt;
}

/// The folders of the scenes that this one loads into its own coordinates, with no transform between.
std::set<std::filesystem::path> foldersOfTiles(const Document& document) {
    const FileFinder finder = FileFinder::of(document);
    std::set<std::filesystem::path> folders;
    std::set<std::string> triedFolders{""};
    for (const Ref<Group>& group : groupsLoadingFilesInPlace(document.root)) {
        for (const Slot& slot : slotsOf(*group)) {
            const std::string name = slot.fileName.empty() ? "" : nameInDatabase(*group, slot.fileName);
            const std::string folder = name.substr(0, name.find_last_of("/\\") + 1);
            const auto file = triedFolders.contains(folder) ? std::nullopt : finder.find(name);
            if (!file) continue;
            triedFolders.insert(folder);
            folders.insert(file->parent_path());
        }
    }
    return folders;
}

/// The metadata.xml of the scene, and those of its tiles.
std::set<std::filesystem::path> metadataFilesOf(const Document& document) {
    std::set<std::filesystem::path> folders = foldersOfTiles(document), files;
    folders.insert(document.folder);
    for (const std::filesystem::path& folder : folders) {
        if (const auto file = metadataFileFor(folder, *document.sources)) files.insert(*file);
    }
    return files;
}

std::optional<Georeference> sharedGeoreferenceIn(const std::set<std::filesystem::path>& files, Sources& sources) {
    std::optional<Georeference> shared;
    for (const std::filesystem::path& file : files) {
        std::optional<Georeference> own;
        try {
            own = parseMetadata(sources.read(file));
        } catch (const Error& error) {
            throw error.inFile(file.string());
        }
        if (own && shared) requireSamePlace(*shared, *own);
        if (!shared) shared = std::move(own);
    }
    return shared;
}

/// The place that the files give, before any override.
std::optional<Georeference> ownPlaceOf(const Document& document) {
    if (bearerOf(document)) return statedPlaceUnlessReplaced(document);
    if (!document.sources) return std::nullopt;
    const std::set<std::filesystem::path> files = metadataFilesOf(document);
    if (files.size() == 1 && replacesWholePlace(document.sources->place())) return std::nullopt;
    return sharedGeoreferenceIn(files, *document.sources);
}

bool isSettled(const Document& document) {
    const std::optional<Bearer> bearer = bearerOf(document);
    const Ref<Object> origin = bearer ? userObjectOf(*bearer->node, originKey) : nullptr;
    return origin && (origin->provenance.presentFields & settledBit) != 0;
}

}  // namespace

bool hasOriginInDegrees(const Georeference& georeference) {
    return std::abs(georeference.origin.x) <= 360 && std::abs(georeference.origin.y) <= 90 &&
           isGeographic(georeference.system);
}

void requireSamePlace(const Georeference& first, const Georeference& other) {
    if (offsetBetween(other, first) == Vec3d()) return;
    throw Error(ErrorCode::Unsupported,
                "it loads tiles with different origins; move it away and open the folder, to have them placed");
}

Georeference recentred(Georeference before, const Vec3d& translation) {
    if ((translation.x != 0 || translation.y != 0) && hasOriginInDegrees(before)) {
        throw Error(ErrorCode::Unsupported,
                    inQuotes(before.system) +
                        " gives the origin in degrees, so it cannot follow --translate; move only the height, or "
                        "take SRS and SRSOrigin away to do without the place on the map");
    }
    before.origin = before.origin - translation;
    return before;
}

std::optional<Georeference> statedGeoreferenceOf(const Document& document) {
    const std::optional<Bearer> bearer = bearerOf(document);
    if (!bearer) return std::nullopt;
    const Vec3d translation = transformPoint({}, bearer->toScene);
    if (bearer->toScene != Matrix::translation(translation)) return std::nullopt;
    const auto value = [&](std::string_view key) { return userValueOf<std::string>(*bearer->node, key).value_or(""); };
    return Georeference{namesOf(document).toUtf8(value(systemKey)).value_or(value(systemKey)),
                        parseOrigin(value(originKey)) - translation};
}

std::optional<Georeference> georeferenceOf(const Document& document) {
    const std::optional<Georeference> own = ownPlaceOf(document);
    if (!document.sources || document.sources->place() == PlaceOverride() || (own && isSettled(document))) return own;
    return withGivenPlace(own, document.sources->place(), worldBounds(NodeGraph(document.root)));
}

void requireOneOrigin(const Document& document) {
    if (!document.sources || foldersOfTiles(document).empty() || bearerOf(document)) return;
    if (const auto files = metadataFilesOf(document); files.size() > 1) sharedGeoreferenceIn(files, *document.sources);
}

void setGeoreference(Document& document, const std::optional<Georeference>& georeference) {
    const std::optional<Bearer> bearer = bearerOf(document);
    if (auto values = bearer ? as<DefaultUserDataContainer>(bearer->node->userDataContainer) : nullptr) {
        values = make<DefaultUserDataContainer>(*values);  // A copy of the node may share them.
        std::erase_if(values->userObjects, [](const Ref<Object>& each) {
            return each && (each->name == systemKey || each->name == originKey);
        });
        const bool isEmpty = values->userObjects.empty() && values->descriptions.empty() && !values->userData;
        bearer->node->userDataContainer = isEmpty ? nullptr : values;
    }
    if (!georeference) return;

    const Ref<Node> root = as<Node>(document.root);
    if (!root) throw Error(ErrorCode::Misuse, "only a node can have a place on the map");
    if (const Node& node = *root;
        (typeid(node) != typeid(Group) || node.described || node.userDataContainer || node.provenance.standsFor) &&
        !as<Camera>(root)) {
        const auto top = make<Group>();
        top->children = {root};
        document.root = top;
    }
    setUserValue(*document.root, systemKey, namesOf(document).spelled(georeference->system));
    setUserValue(*document.root, originKey, formatOrigin(georeference->origin));
    // A reader states what its file says, and its document has no sources yet.
    if (document.sources) userObjectOf(*document.root, originKey)->provenance.presentFields |= settledBit;
}

}  // namespace osgserial
