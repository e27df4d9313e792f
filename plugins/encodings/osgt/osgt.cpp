#include "osgt.h"

#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>

#include "text_input.h"
#include "text_output.h"

namespace osgserial {
namespace {

class TextEncoding final : public Encoding {
public:
    std::string_view name() const override { return "osgt"; }
    std::string_view description() const override { return "OpenSceneGraph text"; }
    std::span<const std::string_view> extensions() const override {
        static constexpr std::string_view all[] = {"osgt"};
        return all;
    }
    bool isBinary() const override { return false; }
    bool recognises(ByteView file) const override {
        return withoutLeadingSpace(asText(file)).starts_with(osgt::firstToken);
    }

    OpenedInput openInput(ByteView file, const InputSettings& settings) const override {
        return osgt::TextInput::open(asText(file), settings);
    }

    std::unique_ptr<OutputIterator> openOutput(ByteSink& sink, const FileHeader& header,
                                               const Registry& /*registry*/) const override {
        return std::make_unique<osgt::TextOutput>(sink, header);
    }
};

}  // namespace

void addTextEncoding(Registry& registry) { registry.add(std::make_shared<TextEncoding>()); }

}  // namespace osgserial
