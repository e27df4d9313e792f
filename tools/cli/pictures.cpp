#include "pictures.h"

#include <osgserial/core/files.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/registry.h>

#include <algorithm>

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
                              Ref<Object> root, const WarningSink& onWarning) {
    return {.root = std::move(root),
            .registry = &registry,
            .folder = std::filesystem::path(path).parent_path(),
            .allowOutside = reader.allowOutside,
            .limits = reader.limits,
            .readScene = [&registry, &reader, onWarning](
                             const std::filesystem::path& file) { return reader.read(registry, file, onWarning).root; },
            .onWarning =
                [name = inputName(path), onWarning](const Warning& each) {
                    onWarning({each.message, name});
                }};
}

void savePicture(const Registry& registry, const Image& picture, const std::string& path) {
    const auto& codecs = registry.imageCodecs();
    const auto png = std::ranges::find(codecs, std::string_view("png"), &ImageCodec::name);
    const Bytes file = (*png)->encode(withoutNeedlessAlpha(picture));
    if (path == pipeName) return printResult(asText(file));
    writeFile(path, file);
}

}  // namespace osgserial::cli
