#include "reading/tileset_files.h"

#include <osgserial/core/base64.h>
#include <osgserial/core/compressor.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>
#include <osgserial/core/tileset_module.h>
#include <osgserial/core/unpacking.h>

#include <algorithm>
#include <array>

#include <exchange/uris.h>

namespace osgserial::tiles {
namespace fs = std::filesystem;

Bytes contentOfDataUri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    Bytes content;
    if (!uri.substr(0, comma).ends_with(";base64") || !decodeBase64(uri.substr(comma + 1), content))
        throw Error(ErrorCode::Unsupported, inQuotes(uri) + " holds no model in base64");
    return content;
}

std::shared_ptr<const Tileset> TilesetCache::find(const std::string& key) {
    const std::lock_guard lock(mutex_);
    const auto found = std::ranges::find_if(recent_, [&](const auto& each) { return each.first == key; });
    if (found == recent_.end()) return nullptr;
    std::rotate(recent_.begin(), found, found + 1);
    return recent_.front().second;
}

void TilesetCache::add(std::string key, std::shared_ptr<const Tileset> tileset) {
    constexpr std::size_t most = 64;
    const std::lock_guard lock(mutex_);
    std::erase_if(recent_, [&](const auto& each) { return each.first == key; });
    recent_.emplace_front(std::move(key), std::move(tileset));
    if (recent_.size() > most) recent_.pop_back();
}

TilesetFiles::TilesetFiles(const fs::path& top, const Registry& ownRegistry, const ReadOptions& ownOptions)
    : registry(ownRegistry),
      options(ownOptions),
      finder_(FileFinder::forSceneIn(top.parent_path(), options.sources)),
      cache_(options.sources->cache<TilesetCache>()) {
    options.sources->addFolder(top.parent_path());  // A .gltf may name a texture anywhere in it.
}

fs::path TilesetFiles::locate(const std::string& uri, const fs::path& namedBy) const {
    if (isAbsoluteName(uri) || isDataUri(uri))
        throw Error(ErrorCode::Unsupported, inQuotes(uri) + " is not read, since only relative URIs are");
    const std::string name = exchange::fileNameOfUri(uri, {namedBy.parent_path(), true, options.sources});
    // Many folders of a tileset have files of the same name, so one from another folder would be another tile.
    const std::optional<FoundFile> found = FileFinder({namedBy.parent_path()}, options.sources).lookUp(name);
    if (!found || found->match > NameMatch::OtherEncoding) {
        options.sources->addMissing();
        throw Error(ErrorCode::Io,
                    finder_.nameOf(namedBy) + " names " + inQuotes(uri) + std::string(endOfMissingContent));
    }
    if (!options.allowOutside) finder_.requireInside(found->path, uri);
    return found->path;
}

Bytes TilesetFiles::read(const fs::path& file) const {
    Bytes content = options.sources->read(file);
    Limits limits = options.limits;
    boundInflation(limits, content.size());
    for (const auto& compressor : registry.compressors()) {
        if (compressor->recognises(content)) return compressor->decompress(content, {.limits = limits});
    }
    return content;
}

std::shared_ptr<const Tileset> TilesetFiles::readTileset(const fs::path& file, bool mayBeCached) const {
    // A plain file on the disk is known by its version. Any other is read each time, and known by its content.
    Sources& sources = *options.sources;
    const std::optional<FileVersion> version = sources.files().isDisk() ? FileVersion::of(file) : std::nullopt;
    const std::string place = !version ? ""
                                       : sources.files().realPathOf(file).string() + ' ' +
                                             std::to_string(version->size) + ' ' + std::to_string(version->modified);
    if (auto known = version && mayBeCached ? cache_.find(place) : nullptr) {
        sources.add(file);
        return known;
    }
    const Bytes content = read(file);
    std::string key = version && !sources.encryption() ? place : "content " + std::string(asText(content));
    if (auto known = mayBeCached ? cache_.find(key) : nullptr) return known;
    auto tileset = std::make_shared<const Tileset>(parseTileset(content, options.limits));
    cache_.add(std::move(key), tileset);
    return tileset;
}

bool TilesetFiles::namesTileset(const std::string& uri, const fs::path& namedBy) const try {
    constexpr std::array<std::string_view, 6> ofModels{"glb", "gltf", "b3dm", "cmpt", "i3dm", "pnts"};
    const std::string extension = extensionOf(uri.substr(0, uri.find('?')));
    if (extension == "json" || std::ranges::count(ofModels, extension) > 0) return extension == "json";
    return registry.findFormat(tilesetFormat)->recognises(read(locate(uri, namedBy)));
} catch (const Error&) {
    return false;  // Reading it as a model will say why.
}

}  // namespace osgserial::tiles
