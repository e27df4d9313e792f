#include <algorithm>
#include <bit>
#include <cmath>

#include "atlas_layout.h"
#include "stb_encoders.h"

#define STB_RECT_PACK_IMPLEMENTATION
#define STBRP_STATIC
#include <stb_rect_pack.h>

namespace osgserial::edit {
namespace {

constexpr int usualGutter = 8;

/// Wide enough for a texture of the median size to be shown at 8 pixels.
int gutterForMipmaps(const std::vector<Patch>& patches) {
    std::vector<int> sides;
    sides.reserve(patches.size());
    for (const Patch& patch : patches) sides.push_back(std::max(patch.axes[0].size, patch.axes[1].size));
    std::ranges::sort(sides);
    const auto median = static_cast<unsigned>(sides[sides.size() / 2]);
    return std::clamp(static_cast<int>(std::bit_floor(median / 16)), usualGutter, 4 * usualGutter);
}

/// Patches start and end at multiples of twice the gutter. So no mipmap level down to that size mixes two of them, and
/// a gutter of 8 also keeps the blocks of a JPEG where they were.
void cutOut(Patch::Axis& axis, int gutter) {
    axis.first = (static_cast<int>(std::floor(axis.used.low * axis.size / gutter)) - 1) * gutter;
    const double needed = axis.used.high * axis.size + gutter - axis.first;
    axis.length = static_cast<int>(std::ceil(needed / (2 * gutter))) * 2 * gutter;
}

std::vector<AtlasPage> pack(std::vector<Patch>& patches, int side, int gutter) {
    const int step = 2 * gutter;
    std::vector<stbrp_rect> waiting;
    for (std::size_t i = 0; i < patches.size(); ++i) {
        auto& [s, t] = patches[i].axes;
        cutOut(s, gutter);
        cutOut(t, gutter);
        if (std::max(s.length, t.length) <= side / 2)
            waiting.push_back({static_cast<int>(i), s.length / step, t.length / step, 0, 0, 0});
    }

    std::vector<AtlasPage> pages;
    std::vector<stbrp_node> skyline(static_cast<std::size_t>(side / step));
    while (waiting.size() > 1) {
        // A last page is about square, since a long strip would shrink more than it has to.
        double area = 0;
        int widest = 0;
        for (const stbrp_rect& each : waiting) {
            area += each.w * each.h;
            widest = std::max(widest, each.w);
        }
        const int width = std::min(side / step, static_cast<int>(std::sqrt(area)) + widest);
        stbrp_context context;
        stbrp_init_target(&context, width, side / step, skyline.data(), width);
        stbrp_pack_rects(&context, waiting.data(), static_cast<int>(waiting.size()));

        AtlasPage& page = pages.emplace_back();
        for (const stbrp_rect& each : waiting) {
            if (each.was_packed == 0) continue;
            auto& [s, t] = patches[page.patches.emplace_back(static_cast<std::size_t>(each.id))].axes;
            s.place = each.x * step;
            t.place = each.y * step;
            page.width = std::max(page.width, s.place + s.length);
            page.height = std::max(page.height, t.place + t.length);
        }
        std::erase_if(waiting, [](const stbrp_rect& each) { return each.was_packed != 0; });
    }
    return pages;
}

int texelAt(const Patch::Axis& axis, int offset) {
    const int texel = axis.first + offset;
    const int period = axis.wrap == GlEnum::MirroredRepeat ? 2 * axis.size : axis.size;
    if (axis.wrap != GlEnum::Repeat && axis.wrap != GlEnum::MirroredRepeat) return std::clamp(texel, 0, axis.size - 1);
    const int wrapped = (texel % period + period) % period;
    return wrapped < axis.size ? wrapped : period - 1 - wrapped;
}

}  // namespace

std::vector<AtlasPage> layOut(std::vector<Patch>& patches, bool hasMipmaps, std::optional<int> maxSize) {
    constexpr int usualSide = 4096;  // Every phone and browser takes this.
    constexpr std::size_t manyPages = 64;
    const int gutter = hasMipmaps ? gutterForMipmaps(patches) : usualGutter;
    std::vector<AtlasPage> pages = pack(patches, usualSide, gutter);
    if (pages.size() > manyPages) pages = pack(patches, 2 * usualSide, gutter);

    int longest = 0;
    for (const AtlasPage& page : pages) longest = std::max({longest, page.width, page.height});
    if (longest <= maxSize.value_or(longest)) return pages;
    // Shrinking the finished pages would shrink their gutters too.
    const double scale = static_cast<double>(*maxSize) / longest;
    for (Patch& patch : patches) {
        for (Patch::Axis& axis : patch.axes) axis.size = std::max(1, static_cast<int>(axis.size * scale));
    }
    return pack(patches, *maxSize, scale > 0.5 ? usualGutter : usualGutter / 2);
}

void paint(const Patch& patch, const Raster& texture, Raster& page) {
    const auto& [s, t] = patch.axes;
    const Raster source = resized(texture, s.size, t.size);
    const std::ptrdiff_t channels = page.channels;
    std::vector<std::ptrdiff_t> columns;
    columns.reserve(static_cast<std::size_t>(s.length));
    for (int x = 0; x < s.length; ++x) columns.push_back(texelAt(s, x) * channels);
    for (int y = 0; y < t.length; ++y) {
        const std::uint8_t* row = source.bytes.data() + texelAt(t, y) * channels * source.width;
        std::uint8_t* out = page.bytes.data() + (std::ptrdiff_t{t.place + y} * page.width + s.place) * channels;
        for (const std::ptrdiff_t column : columns) out = std::copy_n(row + column, channels, out);
    }
}

}  // namespace osgserial::edit
