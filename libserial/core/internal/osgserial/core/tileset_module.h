#pragma once

// A tileset is read as a paged scene. Its pages are no files, but have names like files: `tileset.json#children-0-3`
// is what refines the fourth child of the root's first. FileFinder finds such a name and readDocument() reads it, so
// whatever follows the files of a scene follows these too. See docs/3d-tiles-reading.md.

#include <osgserial/core/module_format.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

constexpr std::string_view tilesetFormat = "3dtiles";

/// How the error of a page ends if a file that it needs is not there.
constexpr std::string_view endOfMissingContent = ", which is missing";

struct PageName {
    static constexpr std::string_view content = "content", children = "children";

    std::string tileset;
    std::string page;  ///< `content` or `children`, and the way to the tile. Empty for the top of the scene.

    /// Empty for the name of a file.
    static std::optional<PageName> parse(std::string_view name) {
        const std::size_t mark = name.rfind('#');
        if (mark == std::string_view::npos) return std::nullopt;
        const std::string_view page = name.substr(mark + 1), kind = page.substr(0, page.find('-'));
        if (kind != content && kind != children) return std::nullopt;
        if (page.find_first_not_of("-0123456789", kind.size()) != std::string_view::npos) return std::nullopt;
        return PageName{std::string(name.substr(0, mark)), std::string(page)};
    }

    std::string text() const { return page.empty() ? tileset : tileset + '#' + page; }
};

/// Its calls need `options.sources` and `options.onWarning`, and throw Error.
class TilesetModule : public FormatModule {
public:
    /// `size` is that of the content files that the page shows.
    using PageVisitor = std::function<void(const std::string& page, std::uint64_t size)>;

    static const TilesetModule& load() {
        return static_cast<const TilesetModule&>(loadModule<FormatModule>("tiles", "3D Tiles"));
    }

    virtual Document readPage(const PageName& name, const Registry& registry, const ReadOptions& options) const = 0;
    /// Parents first, and without reading content. A page whose children cannot be told is still visited.
    virtual void listPages(const std::filesystem::path& tileset, const Registry& registry, const ReadOptions& options,
                           const PageVisitor& visit) const = 0;
};

}  // namespace osgserial
#pragma GCC visibility pop
