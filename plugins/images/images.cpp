#include "images.h"

#include <osgserial/core/module.h>
#include <osgserial/core/registry.h>

#include "codecs.h"

namespace osgserial {
namespace {

using images::Codecs;

/// Knows its name and extensions, and loads the module for all else.
class ModuleCodec final : public ImageCodec {
public:
    using Member = std::unique_ptr<const images::Codec> Codecs::*;

    ModuleCodec(Member member, std::string_view name, std::vector<std::string_view> extensions)
        : member_(member), name_(name), extensions_(std::move(extensions)) {}

    std::string_view name() const override { return name_; }
    std::span<const std::string_view> extensions() const override { return extensions_; }
    bool recognises(ByteView file) const override { return codec().recognises(file); }
    Ref<Image> decode(ByteView file, std::uint64_t maxBytes) const override { return codec().decode(file, maxBytes); }
    Ref<Image> decodeAsSpecified(ByteView file, std::uint64_t maxBytes) const override {
        return codec().decodeAsSpecified(file, maxBytes);
    }
    std::optional<Bytes> portableCopy(ByteView file, std::uint64_t maxBytes) const override {
        return codec().portableCopy(file, maxBytes);
    }
    bool holdsExactly(const Image& image) const override { return codec().holdsExactly(image); }
    Bytes encode(const Image& image) const override { return codec().encode(image); }
    Bytes encodeWithQuality(const Image& image, int quality) const override {
        return codec().encodeWithQuality(image, quality);
    }

private:
    const images::Codec& codec() const {
        static const auto& codecs = loadModule<Codecs>("images", "image files");
        return *(codecs.*member_);
    }

    Member member_;
    std::string_view name_;
    std::vector<std::string_view> extensions_;
};

}  // namespace

void addImageCodecs(Registry& registry) {
    const auto add = [&](ModuleCodec codec) { registry.add(std::make_shared<ModuleCodec>(std::move(codec))); };
    add({&Codecs::png, "png", {"png"}});
    add({&Codecs::jpeg, "jpeg", {"jpg", "jpeg", "jpe"}});
    add({&Codecs::dds, "dds", {"dds"}});
    add({&Codecs::sgi, "sgi", {"rgb", "rgba", "sgi", "bw", "int", "inta"}});
    add({&Codecs::gif, "gif", {"gif"}});
    add({&Codecs::bmp, "bmp", {"bmp"}});
    add({&Codecs::tiff, "tiff", {"tif", "tiff"}});
    add({&Codecs::webp, "webp", {"webp"}});
    add({&Codecs::pnm, "pnm", {"pnm", "ppm", "pgm"}});
    add({&Codecs::tga, "tga", {"tga"}});
}

}  // namespace osgserial
