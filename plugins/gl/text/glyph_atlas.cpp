#include "text/glyph_atlas.h"

#include <cmath>

#include "collecting/own_state.h"

namespace osgserial::gl {
namespace {

constexpr int smallestGlyphSize = 16, largestGlyphSize = 1024;
constexpr int atlasPageSide = 1024;
constexpr int glyphPadding = 3;  ///< Pixels that keep neighbours apart in the first smaller mipmap.

/// Beyond this, new pages have no more than `thriftyGlyphSize`.
constexpr std::size_t atlasBudget = std::size_t{128} << 20;
constexpr int thriftyGlyphSize = 32;

Ref<Texture2D> coverageTexture(const Vec2i& size) {
    auto image = make<Image>();
    image->width = size.x;
    image->height = size.y;
    image->depth = 1;
    image->packing = 1;
    image->pixelFormat = GlEnum::Alpha;
    image->dataType = GlEnum::UnsignedByte;
    image->data.assign(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y), 0);
    auto texture = make<Texture2D>();
    texture->image = image;
    texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;
    texture->resizeNonPowerOfTwoHint = false;
    // Mixed mipmaps blur letters. So does llvmpipe's anisotropic filter, which also takes three times as long.
    texture->minFilter = GlEnum::LinearMipmapNearest;
    texture->lodBias = -0.7F;
    return texture;
}

/// Without its outermost pixels, as shares of `divisor`.
Rectangle dividedBy(const Vec2i& divisor, const Vec2i& corner, const Vec2i& size) {
    const auto share = [](int pixels, int whole) { return static_cast<float>(pixels) / static_cast<float>(whole); };
    return {share(corner.x + 1, divisor.x), share(corner.y + 1, divisor.y), share(corner.x + size.x - 1, divisor.x),
            share(corner.y + size.y - 1, divisor.y)};
}

}  // namespace

int GlyphAtlas::sizeFor(double pixelsPerEm) {
    int size = smallestGlyphSize;
    while (size < pixelsPerEm && size < largestGlyphSize) size *= 2;
    return size;
}

void GlyphAtlas::add(const Glyph& glyph, float swell) {
    if (positions_.try_emplace({&glyph, swell}, pictures_.size()).second) pictures_.emplace_back(&glyph, swell);
}

GlyphAtlas::Tile GlyphAtlas::tileOf(const Glyph& glyph, float swell, int size) {
    Sheet& sheet = sheets_[size];
    if (sheet.slots.empty()) sheet = arranged(size);
    const Slot& slot = sheet.slots[positions_.at({&glyph, swell})];
    const Page& page = sheet.pages[slot.page];
    if (!page.state && paintedBytes_ > atlasBudget && size > thriftyGlyphSize) return tileOf(glyph, swell, size / 2);
    if (!page.state) paint(sheet, slot.page, size);
    return {page.state.get(), dividedBy({size, size}, {-slot.pen.x, -slot.pen.y}, slot.size),
            dividedBy(page.size, slot.corner, slot.size)};
}

/// In rows, in the order of first use, so that a text needs few pages.
GlyphAtlas::Sheet GlyphAtlas::arranged(int size) const {
    const auto pixelBelow = [&](float ems) { return static_cast<int>(std::floor(ems * static_cast<float>(size))); };
    Sheet sheet{{}, {Page()}};
    Vec2i next;
    for (const auto& [glyph, swell] : pictures_) {
        const Rectangle ink = glyph->metrics.ink.grown({swell, swell});
        const Vec2i pen{glyphPadding - pixelBelow(ink.left), glyphPadding - pixelBelow(ink.bottom)};
        const Vec2i needed{pen.x + pixelBelow(ink.right) + 1 + glyphPadding,
                           pen.y + pixelBelow(ink.top) + 1 + glyphPadding};
        if (next.x + needed.x > atlasPageSide) next = {0, sheet.pages.back().size.y};
        if (next.y > 0 && next.y + needed.y > atlasPageSide) {
            sheet.pages.push_back({sheet.slots.size()});
            next = {};
        }
        sheet.slots.push_back({sheet.pages.size() - 1, next, needed, pen});
        next.x += needed.x;
        Vec2i& pageSize = sheet.pages.back().size;
        pageSize = {std::max(pageSize.x, next.x), std::max(pageSize.y, next.y + needed.y)};
    }
    return sheet;
}

void GlyphAtlas::paint(Sheet& sheet, std::size_t pageNumber, int size) {
    Page& page = sheet.pages[pageNumber];
    const Ref<Texture2D> texture = coverageTexture(page.size);
    Bytes& pixels = texture->image->data;
    for (std::size_t i = page.firstSlot; i < sheet.slots.size() && sheet.slots[i].page == pageNumber; ++i) {
        const auto& [glyph, swell] = pictures_[i];
        const Slot& slot = sheet.slots[i];
        const int offset = slot.corner.y * page.size.x + slot.corner.x;
        glyph->face->paint(glyph->index, swell, {pixels.data() + offset, page.size.x, slot.size, slot.pen, size});
    }
    paintedBytes_ += pixels.size();
    page.state = makeBlendedState(texture);
}

}  // namespace osgserial::gl
