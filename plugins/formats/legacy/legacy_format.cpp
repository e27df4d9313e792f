#include "legacy_format.h"

#include <osgserial/core/module_format.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>

namespace osgserial {
namespace {

/// There is no header: after any lines of remarks, a class name opens a block.
bool startsWithLegacyObject(ByteView file) {
    constexpr std::size_t longestPreamble = 1 << 16;
    std::string_view text = withoutLeadingSpace(asText(file).substr(0, longestPreamble));
    while (text.starts_with('#') || text.starts_with("//")) {
        // An .osgt whose header is damaged must not pass for this format.
        if (text.starts_with("#Ascii") || text.starts_with("#Generator ")) return false;
        text = withoutLeadingSpace(text.substr(std::min(text.find_first_of("\r\n"), text.size())));
    }

    constexpr std::string_view nameLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_:";
    const std::string_view name = text.substr(0, text.find_first_not_of(nameLetters));
    const bool isClassName =
        name.find("::") != std::string_view::npos || (!name.empty() && 'A' <= name[0] && name[0] <= 'Z');
    return isClassName && withoutLeadingSpace(text.substr(name.size())).starts_with('{');
}

}  // namespace

void addLegacyFormats(Registry& registry) {
    ModuleFormat::Facts facts{.name = "osg",
                              .description = "OpenSceneGraph's legacy text",
                              .module = "legacy",
                              .recognises = startsWithLegacyObject,
                              .traits = {.hasSignature = false}};
    registry.add(std::make_shared<ModuleFormat>(facts));

    // Reading and writing take care of the gzip around it, as for scene.osg.gz.
    facts.name = "osgz";
    facts.description = "OpenSceneGraph's legacy text, in gzip";
    facts.recognises = [](ByteView /*file*/) { return false; };
    facts.isBinary = true;
    registry.add(std::make_shared<ModuleFormat>(facts));
}

}  // namespace osgserial
