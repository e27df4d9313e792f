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

const ImageCodec& requireImageCodec(const Registry& registry, ByteView file) {
    if (const ImageCodec* codec = findImageCodec(registry, file)) return *codec;
    std::vector<std::string> names;
    for (const auto& codec : registry.imageCodecs()) names.emplace_back(codec->name());
    throw Error(ErrorCode::UnknownFormat, "this is no kind of image that is known (" + join(names, ", ") + ")");
}

Ref<Image> decodeImage(const Registry& registry, ByteView file, std::uint64_t maxBytes) {
    return requireImageCodec(registry, file).decode(file, maxBytes);
}

void makePortable(const Registry& registry, std::string& name, Bytes& file, std::uint64_t maxBytes) {
    const ImageCodec* codec = findImageCodec(registry, file);
    std::optional<Bytes> copy = codec != nullptr ? codec->portableCopy(file, maxBytes) : std::nullopt;
    if (!copy) return;
    file = std::move(*copy);
    const std::string extension = extensionOf(name);
    if (std::ranges::count(codec->extensions(), extension) == 0 || codec->recognises(file)) return;
    name.replace(name.size() - extension.size(), extension.size(),
                 requireImageCodec(registry, file).extensions().front());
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
