#include "module_compressors.h"

#include <osgserial/core/module.h>
#include <osgserial/core/registry.h>

#include <atomic>

namespace osgserial {
namespace {

bool startsAsGzip(ByteView file) { return asText(file).starts_with(gzipSignature); }

/// A skippable frame may come first, as pzstd writes one.
bool startsAsZstd(ByteView file) {
    const std::string_view text = asText(file);
    return text.starts_with("\x28\xB5\x2F\xFD") ||
           (text.size() > 3 && file[0] >> 4 == 5 && text.substr(1, 3) == "\x2A\x4D\x18");
}

class ModuleCompressor final : public Compressor {
public:
    struct Facts {
        std::string_view name;
        std::string_view description;
        Levels levels;
        std::string_view fileExtension;
        bool (*recognises)(ByteView file);
    };

    explicit ModuleCompressor(const Facts& facts) : facts_(facts) {}

    std::string_view name() const override { return facts_.name; }
    std::string_view description() const override { return facts_.description; }
    std::optional<Levels> levels() const override { return facts_.levels; }
    std::string_view fileExtension() const override { return facts_.fileExtension; }
    bool recognises(ByteView file) const override { return facts_.recognises(file); }

    void compress(ByteView payload, ByteSink& sink, const Settings& settings) const override {
        calls().compress(payload, sink, settings);
    }
    Bytes decompress(ByteView packed, const Settings& settings) const override {
        return calls().decompress(packed, settings);
    }

private:
    const CompressorCalls& calls() const {
        if (calls_ == nullptr) calls_ = &loadModule<CompressorCalls>(facts_.name, "this compression");
        return *calls_;
    }

    Facts facts_;
    mutable std::atomic<const CompressorCalls*> calls_ = nullptr;
};

}  // namespace

void addModuleCompressors(Registry& registry) {
    constexpr ModuleCompressor::Facts all[] = {
        {"zlib", "deflate, in one gzip member; OpenSceneGraph reads it in binary", {1, 12}, "gz", startsAsGzip},
        {"zstd", "Zstandard: faster, but OpenSceneGraph needs the adapter for it", {1, 19}, "zst", startsAsZstd}};
    for (const ModuleCompressor::Facts& facts : all) registry.add(std::make_shared<ModuleCompressor>(facts));
}

}  // namespace osgserial
