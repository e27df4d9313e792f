#include <osgserial/core/encoding.h>
#include <osgserial/core/registry.h>

#include "formats.h"

namespace survey {
namespace {

using namespace osgserial;

/// Handles its own header and leaves the rest to osgb's iterators, so every class and compressor works in it.
class StampedBinary : public Encoding {
public:
    std::string_view name() const override { return "survey"; }
    std::string_view description() const override { return "OpenSceneGraph binary behind a stamp"; }
    std::span<const std::string_view> extensions() const override { return {&extension, 1}; }
    bool isBinary() const override { return true; }
    bool recognises(ByteView file) const override { return asText(file).starts_with(stamp); }

    OpenedInput openInput(ByteView file, const InputSettings& settings) const override {
        const Encoding& binary = *settings.registry.findEncoding("osgb");
        const ByteView rest = file.subspan(stamp.size());
        if (!binary.recognises(rest)) throw Error(ErrorCode::Malformed, "no binary scene follows the stamp");
        return binary.openInput(rest, settings);
    }

    std::unique_ptr<OutputIterator> openOutput(ByteSink& sink, const FileHeader& header,
                                               const Registry& registry) const override {
        sink.append(asBytes(stamp));
        return registry.findEncoding("osgb")->openOutput(sink, header, registry);
    }

private:
    static constexpr std::string_view extension = "survey";
    static constexpr std::string_view stamp = "SURVEY 1\n";
};

}  // namespace

std::shared_ptr<const Format> stampedBinary() { return std::make_shared<StampedBinary>(); }

}  // namespace survey
