#include "pictures.h"

#include <osgserial/core/files.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/registry.h>

#include <algorithm>

#include "folders/world_input.h"

namespace osgserial::cli {
namespace {

Image withoutNeedlessAlpha(const Image& picture) {
    if (picture.pixelFormat != GlEnum::Rgba) return picture;
    Image opaque = picture;
    auto out = opaque.data.begin();
    for (auto pixel = picture.data.begin(); pixel != picture.data.end(); pixel += 4) {
        if (pixel[3] != 255) return picture;
        out = std::copy_n(pixel, 3, out);
    }
    opaque.data.erase(out, opaque.data.end());
    opaque.pixelFormat = opaque.internalTextureFormat = GlEnum::Rgb;
    opaque.packing = 1;
    return opaque;
}

}  // namespace

gl::SceneSource sceneSourceOf(const Registry& registry, const SceneInput& reader, const std::string& path,
                              const Document& document, const WarningSink& onWarning) {
    PagerOptions pages = pagerOptionsOf(registry, reader, folderOfWorld(path), document.sources,
                                        PagerOptions::usualMemoryBudget, onWarning);
    return {
        .root = document.root,
        .registry = &registry,
        .folder = pages.folder,
        .allowOutside = reader.allowOutside,
        .limits = reader.limits,
        .readScene = std::move(pages.read),
        .readAsset = [sources = document.sources](const std::filesystem::path& file) { return sources->read(file); },
        .onWarning =
            [name = inputName(path), sink = pages.onWarning](const Warning& each) {
                sink({each.message, name});
            }};
}

void savePicture(const Registry& registry, const Image& picture, const std::string& path, const FileOptions& options) {
    const auto& codecs = registry.imageCodecs();
    const auto png = std::ranges::find(codecs, std::string_view("png"), &ImageCodec::name);
    const Bytes file = (*png)->encode(withoutNeedlessAlpha(picture));
    if (path == pipeName) return printResult(asText(file));
    writeFile(path, file, options);
}

}  // namespace osgserial::cli
