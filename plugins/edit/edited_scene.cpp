#include "edited_scene.h"

#include <osgserial/core/image_codec.h>
#include <osgserial/core/remnant.h>
#include <osgserial/core/schema.h>
#include <osgserial/core/sources.h>
#include <osgserial/core/text.h>
#include <osgserial/meaning/roles.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/terrain.h>

#include <algorithm>

namespace osgserial::edit {

Ref<Node> rootNodeOf(const Document& document) {
    if (Ref<Node> node = asNode(document.root)) return node;
    throw Error(ErrorCode::Unsupported, "the file holds an image or another object, and this takes a scene");
}

bool isFaultOfFile(const Error& error) {
    using enum ErrorCode;
    constexpr std::array faults{Io, UnknownFormat, Truncated, Malformed, Unsupported, ChecksumMismatch};
    return std::ranges::find(faults, error.code()) != faults.end();
}

std::string someOf(const std::set<std::string>& names) {
    return inQuotes(*names.begin()) + (names.size() > 1 ? " and " + std::to_string(names.size() - 1) + " more" : "");
}

void Skipped::report(const std::string& heading, const Context& context) const {
    std::vector<std::string> entries;
    entries.reserve(counts_.size());
    for (const auto& [kind, count] : counts_) entries.push_back(kind + " (" + std::to_string(count) + ")");
    if (!entries.empty()) context.onWarning({heading + ": " + join(entries, ", ")});
}

Holders EditedScene::holders() const {
    Holders found;
    for (const Ref<Object>& holder : all<Object>()) {
        found.try_emplace(holder.get());
        for (const Reference& reference : referencesOf(context.registry, *holder))
            found[reference.object.get()].push_back(holder.get());
    }
    return found;
}

std::vector<Ref<Geometry>> EditedScene::plainMeshes(Skipped& skipped) const {
    const Holders holdersOf = holders();
    const auto isMesh = [](const Object* holder) { return dynamic_cast<const Geometry*>(holder) != nullptr; };
    std::vector<Ref<Geometry>> meshes;
    for (const Ref<Object>& object : all<Object>()) {
        if (as<ShapeDrawable>(object)) skipped.add("shapes");
        if (as<terrain::TerrainTile>(object)) skipped.add("terrain tiles");
        if (as<UnknownObject>(object)) skipped.add("objects of unknown classes");
        Ref<Geometry> mesh = as<Geometry>(object);
        // A mesh that another holds is its bind pose or its morph target.
        if (!mesh || std::ranges::any_of(holdersOf.at(mesh.get()), isMesh)) continue;
        if (isExactly<Geometry>(*mesh) && !mesh->provenance.remnant) {
            meshes.push_back(std::move(mesh));
        } else {
            skipped.add("skinned, morphed or custom meshes");
        }
    }
    return meshes;
}

DecodedImage EditedScene::pictureOf(const Ref<Image>& image) const {
    if (image->storage == Image::Storage::Pixels) return {image->data.empty() ? nullptr : image, {}};

    Bytes external;
    if (image->storage != Image::Storage::EmbeddedFile)
        external = FileFinder::of(document).read(image->fileName, context.allowOutside).value_or(Bytes());
    const ByteView file = image->storage == Image::Storage::EmbeddedFile ? image->data : external;
    const ImageCodec* codec = findImageCodec(context.registry, file);
    if (codec == nullptr) return {};
    try {
        return {codec->decode(file, context.limits.maxImageBytes), std::string(codec->name())};
    } catch (const Error& error) {
        if (!isFaultOfFile(error)) throw;
        return {};
    }
}

void EditedScene::refreshSchema() const {
    std::optional<std::string>& schema = document.header.binary.schema;
    if (schema) schema = embeddedSchemaFor(context.registry, document.root);
}

}  // namespace osgserial::edit
