#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/georeference.h>
#include <osgserial/core/sources.h>
#include <osgserial/core/text.h>
#include <osgserial/meaning/children.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/transform.h>
#include <osgserial/scene/user_values.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>
#include <utility>

#include "origin_text.h"

namespace osgserial {
namespace {

constexpr std::string_view systemKey = "SRS", originKey = "SRSOrigin";

/// Letter case and white space say nothing about a reference system.
std::string canonicalSystem(const Georeference& georeference) {
    std::string text = lowerCase(georeference.system);
    std::erase_if(text, [](char each) { return each == ' ' || each == '\t' || each == '\r' || each == '\n'; });
    return text;
}

/// As far as that can be told without a database.
bool isInDegrees(std::string_view system) {
    if (system.starts_with("geog") || system.find("+proj=longlat") != std::string_view::npos) return true;
    constexpr std::string_view prefix = "epsg:";
    int code = 0;
    if (system.starts_with(prefix)) std::from_chars(system.data() + prefix.size(), system.data() + system.size(), code);
    if (code == 6318 || code == 6668 || code == 7844) return true;  // NAD83(2011), JGD2011 and GDA2020.
    // EPSG's block for geographic systems also has these runs of systems in metres or feet.
    constexpr std::array<std::pair<int, int>, 20> linear{
        {{4026, 4026}, {4037, 4038}, {4048, 4051}, {4056, 4063}, {4071, 4071}, {4082, 4100}, {4217, 4217},
         {4390, 4462}, {4467, 4467}, {4471, 4471}, {4474, 4474}, {4484, 4489}, {4491, 4554}, {4559, 4589},
         {4647, 4656}, {4766, 4800}, {4812, 4812}, {4822, 4822}, {4826, 4880}, {4978, 4978}}};
    return code >= 4000 && code <= 4999 &&
           std::ranges::none_of(linear, [&](const auto& run) { return code >= run.first && code <= run.second; });
}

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

}  // namespace

Vec3d offsetBetween(const Georeference& from, const Georeference& to) {
    const std::string system = canonicalSystem(from);
    if (system != canonicalSystem(to)) {
        throw Error(ErrorCode::Unsupported, "the surveys have different reference systems, " + inQuotes(to.system) +
                                                " and " + inQuotes(from.system) + "; take one at a time");
    }
    if (isInDegrees(system) && (from.origin.x != to.origin.x || from.origin.y != to.origin.y)) {
        throw Error(ErrorCode::Unsupported, "the surveys have different origins, which " + inQuotes(to.system) +
                                                " gives in degrees; take one at a time");
    }
    return from.origin - to.origin;
}

void requireSamePlace(const Georeference& first, const Georeference& other) {
    if (offsetBetween(other, first) == Vec3d()) return;
    throw Error(ErrorCode::Unsupported,
                "it loads tiles with different origins; move it away and open the folder, to have them placed");
}

Georeference recentred(Georeference before, const Vec3d& translation) {
    if (isInDegrees(canonicalSystem(before)) && (translation.x != 0 || translation.y != 0)) {
        throw Error(ErrorCode::Unsupported,
                    inQuotes(before.system) +
                        " gives the origin in degrees, so it cannot follow --translate; move only the height, or "
                        "take SRS and SRSOrigin away to do without the place on the map");
    }
    before.origin = before.origin - translation;
    return before;
}

Ref<Node> CommonOrigin::place(Ref<Node> node, const std::optional<Georeference>& own) {
    if (!georeference) georeference = own;
    const Vec3d offset = own ? offsetBetween(*own, *georeference) : Vec3d();
    if (offset == Vec3d()) return node;
    const auto transform = make<MatrixTransform>();
    transform->dataVariance = DataVariance::Static;
    transform->matrix = Matrix::translation(offset);
    transform->children = {std::move(node)};
    return transform;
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
    if (bearerOf(document)) return statedGeoreferenceOf(document);
    return document.sources ? sharedGeoreferenceIn(metadataFilesOf(document), *document.sources) : std::nullopt;
}

void requireOneOrigin(const Document& document) {
    if (!document.sources || foldersOfTiles(document).empty() || bearerOf(document)) return;
    if (const auto files = metadataFilesOf(document); files.size() > 1) sharedGeoreferenceIn(files, *document.sources);
}

void setGeoreference(Document& document, const std::optional<Georeference>& georeference) {
    const std::optional<Bearer> bearer = bearerOf(document);
    if (const auto values = bearer ? as<DefaultUserDataContainer>(bearer->node->userDataContainer) : nullptr) {
        std::erase_if(values->userObjects, [](const Ref<Object>& each) {
            return each && (each->name == systemKey || each->name == originKey);
        });
        if (values->userObjects.empty() && values->descriptions.empty() && !values->userData)
            bearer->node->userDataContainer.reset();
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
}

}  // namespace osgserial
