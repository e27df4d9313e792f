#pragma once

// What the renderer needs of FreeType and Fontconfig. They are in the module "fonts", which the first text loads.
// Lengths are in ems, from the pen's place on the base line.

#include <osgserial/core/bytes.h>
#include <osgserial/core/math.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

namespace osgserial::gl {

struct Rectangle {
    float left = 0, bottom = 0, right = 0, top = 0;

    float width() const { return right - left; }
    float height() const { return top - bottom; }
    Rectangle moved(const Vec2f& by) const { return {left + by.x, bottom + by.y, right + by.x, top + by.y}; }
    Rectangle grown(const Vec2f& by) const { return {left - by.x, bottom - by.y, right + by.x, top + by.y}; }
    Rectangle joined(const Rectangle& other) const {
        return {std::min(left, other.left), std::min(bottom, other.bottom), std::max(right, other.right),
                std::max(top, other.top)};
    }
    /// Anticlockwise from the bottom left.
    std::array<Vec2f, 4> corners() const { return {{{left, bottom}, {right, bottom}, {right, top}, {left, top}}}; }
};

struct GlyphMetrics {
    Rectangle ink;
    float advance = 0;
    float verticalAdvance = 0;
};

/// A part of a picture with a byte to a pixel, bottom row first.
struct GlyphCanvas {
    std::uint8_t* pixels = nullptr;
    int rowLength = 0;
    Vec2i size;
    Vec2i pen;
    int pixelsPerEm = 0;
};

struct GlyphPolygon {
    std::vector<std::vector<Vec2f>> contours;  ///< Closed, with the ink on their left.
    std::vector<Vec2f> triangles;              ///< Three corners each, anticlockwise.
};

/// For one thread at a time. A damaged glyph is blank.
class Typeface {
public:
    virtual ~Typeface() = default;

    /// 0, which is the font's sign for a missing character, if it has none.
    virtual std::uint32_t glyphFor(char32_t character) = 0;
    virtual GlyphMetrics metricsOf(std::uint32_t glyph) = 0;
    virtual float kerningOf(std::uint32_t left, std::uint32_t right) = 0;
    /// Writes how much of each pixel the glyph covers, after it has grown by `swell` on all sides.
    virtual void paint(std::uint32_t glyph, float swell, const GlyphCanvas& canvas) = 0;
    virtual GlyphPolygon polygonOf(std::uint32_t glyph) = 0;
};

struct FontFile {
    std::filesystem::path path;
    int index = 0;  ///< In a collection.
    auto operator<=>(const FontFile&) const = default;
};

/// Threads may share it.
class FontEngine {
public:
    virtual ~FontEngine() = default;

    /// Throws Error unless the file is a font with outlines. It is not opened if its content is given.
    virtual std::unique_ptr<Typeface> open(const FontFile& file, std::optional<Bytes> content) const = 0;

    // These choose among the system's fonts. `name` is that of a file, without folders, or of a family.

    /// The font of that name, or one that was made to take its place.
    virtual std::optional<FontFile> installed(const std::string& name) const = 0;
    virtual std::optional<FontFile> nearestTo(const std::string& name) const = 0;
    virtual std::optional<FontFile> firstWith(char32_t character) const = 0;
};

}  // namespace osgserial::gl
