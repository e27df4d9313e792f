#include <osgserial/core/error.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>

#include <algorithm>

namespace osgserial {

const ImageCodec* findImageCodec(const Registry& registry, ByteView file) {
    for (const auto& codec : registry.imageCodecs()) {
        if (codec->recognises(file)) return codec.get();
    }
    return nullptr;
}

Ref<Image> decodeImage(const Registry& registry, ByteView file, std::uint64_t maxBytes) {
    if (const ImageCodec* codec = findImageCodec(registry, file)) return codec->decode(file, maxBytes);
    std::vector<std::string> names;
    for (const auto& codec : registry.imageCodecs()) names.emplace_back(codec->name());
    throw Error(ErrorCode::UnknownFormat, "this is no kind of image that is known (" + join(names, ", ") + ")");
}

std::string imageFileName(const Registry& registry, std::string_view name, ByteView file) {
    std::string safe = name.empty() ? "image" : safeFileName(name);
    const ImageCodec* codec = findImageCodec(registry, file);
    if (codec == nullptr || std::ranges::count(codec->extensions(), extensionOf(safe)) > 0) return safe;
    return safe + "." + std::string(codec->extensions().front());
}

std::string sideFileName(const Registry& registry, const Image& image) {
    return nameWithChecksum(imageFileName(registry, image.fileName, image.data), image.data);
}

}  // namespace osgserial
