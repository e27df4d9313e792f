#pragma once

#include <osgserial/scene/state_set.h>

#include "text/font_cache.h"

namespace osgserial::gl {

/// Pictures of a scene's glyphs, at each size that is a power of two. A page is painted when it is first needed, and
/// never changes.
class GlyphAtlas {
public:
    struct Tile {
        const StateSet* page = nullptr;  ///< Goes below makeFlatState().
        Rectangle area;                  ///< In ems, from the pen.
        Rectangle texCoords;
    };

    /// The size to ask for if an em covers so many pixels.
    static int sizeFor(double pixelsPerEm);

    /// All glyphs are added before the first tile is asked for. For `swell`, see Typeface::paint().
    void add(const Glyph& glyph, float swell);
    Tile tileOf(const Glyph& glyph, float swell, int size);

private:
    using Picture = std::pair<const Glyph*, float>;

    struct Slot {
        std::size_t page = 0;
        Vec2i corner;
        Vec2i size;
        Vec2i pen;  ///< From the corner.
    };

    struct Page {
        std::size_t firstSlot = 0;
        Vec2i size = {};
        Ref<StateSet> state = {};
    };

    struct Sheet {
        std::vector<Slot> slots;  ///< One for each picture.
        std::vector<Page> pages;
    };

    Sheet arranged(int size) const;
    void paint(Sheet& sheet, std::size_t pageNumber, int size);

    std::vector<Picture> pictures_;
    std::map<Picture, std::size_t> positions_;
    std::map<int, Sheet> sheets_;
    std::size_t paintedBytes_ = 0;
};

}  // namespace osgserial::gl
