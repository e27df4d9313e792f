#include "reading/pages.h"

#include <osgserial/math/matrices.h>
#include <osgserial/meaning/geometric_error.h>
#include <osgserial/scene/transform.h>

#include <algorithm>
#include <utility>

#include "reading/content.h"
#include "reading/tile_tree.h"

namespace osgserial::tiles {
namespace fs = std::filesystem;
namespace {

/// The size on screen at which a tile's children show.
float refinementSizeOf(const PlacedTile& tile, double radius) {
    if (tile.isLink() || (tile.models.empty() && !tile.hasContentAbove)) return 0;  // Else nothing would show.
    // A client measures from the nearest point of a tile, and a LOD from the centre. So that the corners of a large
    // tile are refined too, an eye within its sphere is near enough. Our own errors were made from such ranges.
    constexpr double smallest = 0.01, never = 1e9;
    const double largest = tile.tileset->content->isOurs ? never : 2 * usualFocalLength;
    const double error = tile.tile->error * largestScaleOf(tile.toScene);
    const double size = error > 0 ? measureAtError(LOD::RangeMode::PixelSizeOnScreen, error, radius) : never;
    return static_cast<float>(std::clamp(size, smallest, largest));
}

/// Makes one page. All that replaces a tile's content is in one page, and so arrives together. Any other content is a
/// page by itself, and is loaded only when it is in view.
class PageBuilder {
public:
    /// `isOutline` leaves out the content, and only adds up its size.
    PageBuilder(const TileTree& tree, const TilesetFiles& files, bool isOutline)
        : tree_(tree), files_(files), isOutline_(isOutline) {}

    Ref<Node> build(std::string_view page) {
        if (page.empty()) return nodeOf(tree_.root());
        const std::string_view kind = page.substr(0, page.find('-'));
        const PlacedTile tile = tree_.at(page.substr(kind.size()));
        return kind == PageName::content ? contentOf(tile) : childrenOf(tile);
    }

    std::vector<std::string> namedPages;
    std::uint64_t contentSize = 0;

private:
    Ref<Node> contentOf(const PlacedTile& tile) {
        const auto group = make<Group>();
        for (const std::string& uri : tile.models) {
            if (isOutline_) {
                contentSize += sizeOf(uri, tile);
                continue;
            }
            const bool isEmbedded = isDataUri(uri);
            const fs::path file = isEmbedded ? tile.tileset->file : files_.locate(uri, tile.tileset->file);
            ReadOptions options = files_.options;
            options.folder = file.parent_path();
            const auto model = make<Group>();
            model->name = file.lexically_proximate(tree_.root().tileset->file.parent_path()).generic_string();
            model->children = {files_.about(file, [&] {
                return readContent(isEmbedded ? contentOfDataUri(uri) : files_.read(file),
                                   tile.tileset->upAxis.value_or(UpAxis::Y), tile.toScene, files_.registry, options);
            })};
            group->children.push_back(model);
        }
        return group->children.size() == 1 ? group->children.front() : group;
    }

    std::uint64_t sizeOf(const std::string& uri, const PlacedTile& tile) const try {
        const fs::path file = files_.locate(uri, tile.tileset->file);
        return files_.options.sources->files().isDisk() ? FileVersion::of(file).value_or(FileVersion()).size : 0;
    } catch (const Error&) {
        return 0;
    }

    Ref<Node> childrenOf(const PlacedTile& tile) {
        // Tiles without content are passed through, and a few small files can lead to billions of those.
        constexpr std::uint64_t effortOfAFile = 100;
        effort_ += tile.childPositions() + (tile.isLink() ? effortOfAFile : 0);
        if (effort_ > files_.options.limits.maxInstances)
            throw Error(ErrorCode::LimitExceeded, R"(too many tiles replace one other for the limit "instances")");
        const auto group = make<Group>();
        for (std::size_t position = 0; position < tile.childPositions(); ++position) {
            if (tile.hasChild(position)) group->children.push_back(nodeOf(tree_.child(tile, position)));
        }
        return group;
    }

    /// Null for content that gets a page of its own. The root's comes at once if it can, to show what the tileset is.
    Ref<Node> contentInPageOf(const PlacedTile& tile) {
        if (tile.replaces) return contentOf(tile);
        if (!tile.address.empty()) return nullptr;
        if (std::exchange(isOutline_, false)) {
            for (const std::string& uri : tile.models) contentSize += sizeOf(uri, tile);
        }
        try {
            return contentOf(tile);
        } catch (const Error& error) {
            if (!tile.hasChildren() || isAboutSecret(error) || error.code() == ErrorCode::WouldLoseData) throw;
            return nullptr;
        }
    }

    Ref<Node> nodeOf(const PlacedTile& tile) {
        const Tileset& tileset = *tile.tileset->content;
        if (tile.tile.get() == &tileset.root) tileset.losses.report(files_.options);
        const bool hasContent = !tile.models.empty(), hasChildren = tile.hasChildren();
        if (!hasContent && (tile.replaces || !hasChildren)) return childrenOf(tile);
        Ref<Node> content = hasContent ? contentInPageOf(tile) : nullptr;
        if (content && !hasChildren) return content;

        const auto levels = make<PagedLOD>();
        levels->rangeMode = LOD::RangeMode::PixelSizeOnScreen;
        levels->userBound = tree_.boundOf(tile);
        const auto addLevel = [&](LOD::Range range, const std::string& fileName) {
            levels->ranges.push_back(range);
            levels->fileNames.push_back(fileName);
            levels->priorities.emplace_back();
        };
        constexpr float unlimited = 1e30F;
        const float size = refinementSizeOf(tile, levels->userBound.radius);
        if (content) levels->children = {content};
        if (hasContent)
            addLevel({0, hasChildren && !tile.adds ? size : unlimited}, content ? "" : name(PageName::content, tile));
        if (hasChildren) addLevel({size, unlimited}, name(PageName::children, tile));
        return levels;
    }

    std::string name(std::string_view kind, const PlacedTile& tile) {
        const std::string tileset = tree_.root().tileset->file.filename().string();
        namedPages.push_back(std::string(kind) + tile.address);
        return PageName{files_.options.sources->names().spelled(tileset), namedPages.back()}.text();
    }

    const TileTree& tree_;
    const TilesetFiles& files_;
    bool isOutline_;
    std::uint64_t effort_ = 0;
};

}  // namespace

Document readPage(const PageName& name, const TilesetFiles& files) {
    const TileTree tree(name.tileset, files, !name.page.empty());
    const Ref<Node> page = PageBuilder(tree, files, false).build(name.page);
    Document document{page};
    if (name.page.empty() && tree.georeference) setGeoreference(document, tree.georeference);
    if (name.page.empty() && tree.localOrigin != Vec3d()) {
        const auto transform = make<MatrixTransform>();
        transform->matrix = Matrix::translation(tree.localOrigin);
        transform->children = {page};
        document.root = transform;
    }
    return document;
}

void listPages(const fs::path& tileset, const TilesetFiles& files, const TilesetModule::PageVisitor& visit) {
    const TileTree tree(tileset, files, true);
    std::uint64_t count = 0;
    for (std::vector<std::string> waiting{""}; !waiting.empty();) {
        if (++count > files.options.limits.maxInstances)
            throw Error(ErrorCode::LimitExceeded, R"(the tileset has more pages than the limit "instances")");
        const std::string page = std::move(waiting.back());
        waiting.pop_back();
        PageBuilder outline(tree, files, true);
        try {
            outline.build(page);
            waiting.insert(waiting.end(), outline.namedPages.rbegin(), outline.namedPages.rend());
        } catch (const Error&) {
            // Reading the page will say why.
        }
        visit(page, outline.contentSize);
    }
}

}  // namespace osgserial::tiles
