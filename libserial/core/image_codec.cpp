#include <osgserial/core/file_names.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/registry.h>

#include <algorithm>

namespace osgserial {

const ImageCodec* findImageCodec(const Registry& registry, ByteView file) {
    for (const auto& codec : registry.imageCodecs()) {
        if (codec->recognises(file)) return codec.get();
    }
    return nullptr;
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
