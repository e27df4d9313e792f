#include <osgserial/core/file_names.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/sources.h>
#include <osgserial/rendering/render.h>

#include <algorithm>

namespace osgserial {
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

Ref<Image> render(const Registry& registry, const Document& document, const RenderOptions& options,
                  const std::function<void(const Warning&)>& onWarning) {
    Canvas canvas;
    canvas.show(sceneSourceOf(registry, document, {.onWarning = onWarning}));
    Ref<Image> picture = canvas.render(options).image;
    canvas.warnIfBlank();
    return picture;
}

Ref<Image> render(const Registry& registry, const Ref<Node>& root, const RenderOptions& options,
                  const std::function<void(const Warning&)>& onWarning) {
    return render(registry, Document{root}, options, onWarning);
}

Bytes encodePicture(const Registry& registry, const Image& picture) {
    const auto& codecs = registry.imageCodecs();
    const auto png = std::ranges::find(codecs, std::string_view("png"), &ImageCodec::name);
    if (png == codecs.end()) throw Error(ErrorCode::Unsupported, "the registry has no PNG codec");
    return (*png)->encode(withoutNeedlessAlpha(picture));
}

void savePicture(const Registry& registry, const Image& picture, const std::filesystem::path& path,
                 const std::shared_ptr<Sources>& sources) {
    if (extensionOf(path.native()) != "png")
        throw Error(ErrorCode::Misuse,
                    Diagnostic{"the picture is a PNG file, so its name must end in .png", path.string()});
    writeFile(path, encodePicture(registry, picture),
              {sources, sources ? sources->audienceOfPlainOutput() : Audience()});
}

}  // namespace osgserial
