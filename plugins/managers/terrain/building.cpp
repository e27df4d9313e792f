#include <osgserial/core/format.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/sealed_folders.h>
#include <osgserial/core/sources.h>
#include <osgserial/osgserial.h>
#include <osgserial/platform/worker_pool.h>

#include "surface.h"
#include "texels.h"
#include "tile_maker.h"

namespace osgserial::land {
namespace {

/// A folder that is as it was, absent or empty, unless keep() is called.
class FolderInProgress {
public:
    FolderInProgress(std::filesystem::path path, const Audience& audience) : path_(std::move(path)) {
        std::error_code error;
        for (auto each = path_; !each.empty() && !exists(symlink_status(each, error)); each = each.parent_path())
            made_.push_back(each);
        if (made_.empty() && !(is_directory(path_, error) && is_empty(path_, error)))
            throw Error(ErrorCode::Io, Diagnostic{"a world needs a folder that is new or empty", path_.string()});
        makeFolder(path_, audience);
        makeFolder(path_ / "tiles", audience);
    }
    FolderInProgress(const FolderInProgress&) = delete;
    FolderInProgress& operator=(const FolderInProgress&) = delete;

    ~FolderInProgress() {
        if (isKept_) return;
        std::error_code ignored;
        remove_all(path_ / "tiles", ignored);
        for (const std::filesystem::path& folder : made_) remove(folder, ignored);
    }

    void keep() { isKept_ = true; }

private:
    std::filesystem::path path_;
    std::vector<std::filesystem::path> made_;  ///< Innermost first.
    bool isKept_ = false;
};

std::vector<Vec2i> slotsFilledBy(const Recipe& recipe, const Layout& layout) {
    constexpr std::int64_t mostTiles = 1 << 24;
    const auto require = [](bool holds, const std::string& rule) {
        if (!holds) throw Error(ErrorCode::Misuse, rule);
    };
    require(recipe.height && recipe.samples.x >= 2 && recipe.samples.y >= 2, "a world needs at least 2x2 heights");
    require(recipe.mapDetail >= 1 && recipe.mapDetail <= mostMapDetail(layout),
            "with tiles of this size, the detail of maps is from 1 to " + std::to_string(mostMapDetail(layout)));
    const Sample count{(recipe.samples.x - 2) / layout.cells() + 1, (recipe.samples.y - 2) / layout.cells() + 1};
    require(count.x <= mostTiles / count.y, "that would be over 16 million tiles; make them larger");
    require(recipe.firstSlot.x + count.x <= INT32_MAX && recipe.firstSlot.y + count.y <= INT32_MAX,
            "the numbers of slots must fit in 32 bits");
    std::vector<Vec2i> slots;
    for (int row = 0; row < count.y; ++row) {
        for (int column = 0; column < count.x; ++column)
            slots.push_back({recipe.firstSlot.x + column, recipe.firstSlot.y + row});
    }
    return slots;
}

void takeMeanColor(const Registry& registry, Layer& layer, const Limits& limits) {
    Ref<Image> pixels = layer.texture;
    if (pixels && pixels->storage == Image::Storage::EmbeddedFile) {
        const ImageCodec* codec = findImageCodec(registry, pixels->data);
        if (codec != nullptr) pixels = codec->decode(pixels->data, limits.maxImageBytes);
    }
    if (pixels && Texels::canRead(*pixels)) layer.color = Texels(pixels).meanColor();
}

}  // namespace

std::filesystem::path buildWorld(const Registry& registry, const Ref<World>& world, const Recipe& recipe,
                                 const std::filesystem::path& folder, const BuildOptions& options) {
    world->tiles.clear();
    world->extent = {};
    requireValid(*world);
    const std::vector<Vec2i> slots = slotsFilledBy(recipe, world->layout);
    WriteOptions writing = options.writing;
    writing.threads = 1;
    const Format& format = formatFor(registry, writing.format.empty() ? "osgb" : writing.format);
    const std::string extension = "." + std::string(format.extensions().front());
    for (const Ref<Layer>& layer : world->layers) takeMeanColor(registry, *layer, writing.limits);

    const auto save = [&](const Ref<Object>& root, const std::filesystem::path& file) {
        writeDocument(registry, {.root = root, .sources = options.sources}, file, writing);
    };
    FolderInProgress output(folder, options.sources ? options.sources->audience() : Audience());
    if (const Encryption encryption = encryptionFor({.root = world, .sources = options.sources}, writing))
        encryption.keys->folders().add(folder, {"tiles", "world" + extension});
    const auto report = [&](std::size_t done) {
        if (recipe.requireUnchanged) recipe.requireUnchanged();
        if (options.onProgress) options.onProgress(done, slots.size());
    };

    FreeList<TileMaker> makers;  // Each indexes the world's objects, for their shadows.
    WorkerPool pool(options.threads);
    // The extent must be known before any tile is coloured or lit.
    for (const Vec2i& slot : slots) {
        pool.add([&] {
            return [&, box = Surface{*TileMaker(registry, *world, recipe).bareTile(slot)}.box()] {
                includeInSlot(*world, slot, box);
                world->tiles.at(slot).fileName =
                    "tiles/" + std::to_string(slot.x) + "_" + std::to_string(slot.y) + extension;
                report(0);
            };
        });
    }
    pool.finish();
    for (std::size_t i = 0; i < slots.size(); ++i) {
        pool.add([&, i] {
            const auto maker = makers.take(registry, *world, recipe);
            save(maker->wholeTile(slots[i]), folder / world->fileOf(slots[i]));
            makers.giveBack(maker);
            return [&, i] { report(i + 1); };
        });
    }
    pool.finish();
    std::filesystem::path worldFile = folder / ("world" + extension);
    save(world, worldFile);
    output.keep();
    return worldFile;
}

}  // namespace osgserial::land
