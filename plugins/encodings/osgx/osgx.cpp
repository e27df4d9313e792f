#include "osgx.h"

#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>
#include <osgserial/core/xml_module.h>

#include "xml_output.h"

namespace osgserial {
namespace {

class XmlEncoding final : public Encoding {
public:
    std::string_view name() const override { return "osgx"; }
    std::string_view description() const override { return "OpenSceneGraph XML"; }
    std::span<const std::string_view> extensions() const override {
        static constexpr std::string_view all[] = {"osgx"};
        return all;
    }
    bool isBinary() const override { return false; }

    // Other tools may drop the declaration when they save the file again.
    bool recognises(ByteView file) const override {
        const std::string_view text = withoutLeadingSpace(asText(file));
        const auto opensWith = [&](std::string_view start) { return text.starts_with(start); };
        return opensWith("<?xml") || opensWith("<!--") || opensWith("<!DOCTYPE Scene") || opensWith("<Scene") ||
               opensWith("<Object") || opensWith("<Image");
    }

    // OpenSceneGraph loses count of its elements when a block closes on a line that has labels.
    bool mayNestWrongly() const override { return true; }

    OpenedInput openInput(ByteView file, const InputSettings& settings) const override {
        static const auto& module = loadModule<XmlModule>("xml", "reading .osgx");
        return module.openScene(asText(file), settings);
    }

    std::unique_ptr<OutputIterator> openOutput(ByteSink& sink, const FileHeader& header,
                                               const Registry& /*registry*/) const override {
        return std::make_unique<osgx::XmlOutput>(sink, header);
    }
};

}  // namespace

void addXmlEncoding(Registry& registry) { registry.add(std::make_shared<XmlEncoding>()); }

}  // namespace osgserial
