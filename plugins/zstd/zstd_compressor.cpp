#include "zstd/zstd_compressor.h"

#include <osgserial/core/module.h>
#include <osgserial/core/registry.h>

namespace osgserial {
namespace {

class ZstdCompressor final : public Compressor {
public:
    std::string_view name() const override { return "zstd"; }
    std::string_view description() const override { return "Zstandard: faster, but OpenSceneGraph cannot read it"; }
    std::optional<Levels> levels() const override { return Levels{1, 19}; }
    std::string_view fileExtension() const override { return "zst"; }
    bool recognises(ByteView file) const override { return asText(file).starts_with("\x28\xB5\x2F\xFD"); }

    void compress(ByteView payload, ByteSink& sink, const Settings& settings) const override {
        calls().compress(payload, sink, settings);
    }
    Bytes decompress(ByteView packed, const Settings& settings) const override {
        return calls().decompress(packed, settings);
    }

private:
    static const ZstdCalls& calls() {
        static const auto& module = loadModule<ZstdCalls>("zstd", "the zstd compressor");
        return module;
    }
};

}  // namespace

void addZstdCompressor(Registry& registry) { registry.add(std::make_shared<ZstdCompressor>()); }

}  // namespace osgserial
