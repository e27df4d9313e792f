#include <osgserial/assets/georeference.h>
#include <osgserial/core/sources.h>
#include <osgserial/core/text.h>
#include <osgserial/scene/transform.h>
#include <osgserial/scene/user_values.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <array>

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

/// As far as that can be told without a database: WGS 84 and CGCS2000 by their codes, and any that says so.
bool isInDegrees(std::string_view system) {
    return system.starts_with("geog") || system.find("+proj=longlat") != std::string_view::npos ||
           std::ranges::count(std::array<std::string_view, 3>{"epsg:4326", "epsg:4490", "epsg:4979"},
                              system.substr(0, system.find('+'))) > 0;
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

NameEncoding namesOf(const Document& document) { return document.sources ? document.sources->names() : NameEncoding(); }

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
    if (!document.sources) return std::nullopt;
    const std::optional<std::filesystem::path> file = metadataFileFor(document.folder, *document.sources);
    try {
        return file ? parseMetadata(document.sources->read(*file)) : std::nullopt;
    } catch (const Error& error) {
        throw error.inFile(file->string());
    }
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
        typeid(node) != typeid(Group) || node.userDataContainer || node.provenance.standsFor) {
        const auto top = make<Group>();
        top->children = {root};
        document.root = top;
    }
    setUserValue(*document.root, systemKey, namesOf(document).spelled(georeference->system));
    setUserValue(*document.root, originKey, formatOrigin(georeference->origin));
}

}  // namespace osgserial
