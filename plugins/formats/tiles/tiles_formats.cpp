#include "tiles_formats.h"

#include <osgserial/core/module_format.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>

#include <array>

namespace osgserial {
namespace {

constexpr std::array<std::string_view, 2> tileExtensions{"b3dm", "cmpt"};

/// By a member of the top object that no glTF has.
bool isTilesetJson(ByteView file) {
    std::string_view text = asText(file);
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    text = withoutLeadingSpace(text);
    if (!text.starts_with('{')) return false;
    std::int64_t depth = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        depth += (text[i] == '{') - (text[i] == '}');
        if (text[i] != '"') continue;
        const std::size_t start = ++i;
        while (i < text.size() && text[i] != '"') i += text[i] == '\\' ? 2U : 1U;
        const std::string_view word = text.substr(start, i - start);
        const bool isTelling = depth == 1 && i < text.size() && (word == "root" || word == "geometricError");
        if (isTelling && withoutLeadingSpace(text.substr(i + 1)).starts_with(':')) return true;
    }
    return false;
}

/// Also points and instances, so that they are refused by name.
bool isTileContainer(ByteView file) {
    const std::string_view magic = asText(file).substr(0, 4);
    return magic == "b3dm" || magic == "cmpt" || magic == "pnts" || magic == "i3dm";
}

}  // namespace

void addTilesFormats(Registry& registry) {
    constexpr FileFormat::Traits readOnly{.canWrite = false, .isForExchange = true};
    // A tileset does not claim the extension .json, which many other files in a survey's folder have.
    registry.add(std::make_shared<ModuleFormat>(ModuleFormat::Facts{
        "3dtiles", "OGC 3D Tiles, a tileset.json", "tiles", isTilesetJson, false, {.isForExchange = true}}));
    registry.add(std::make_shared<ModuleFormat>(ModuleFormat::Facts{"b3dm", "A tile of 3D Tiles 1.0", "tiles",
                                                                    isTileContainer, true, readOnly, tileExtensions}));
}

}  // namespace osgserial
