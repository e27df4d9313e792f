#include "text/text_meshes.h"

#include <osgserial/spatial/vectors.h>

#include <cmath>

namespace osgserial::gl {
namespace {

using text::Text;

Ref<Geometry> textMesh(PrimitiveSet::Mode mode, std::vector<Vec3f> points, const Vec4f& color = {1, 1, 1, 1}) {
    auto all = make<DrawArrays>();
    all->mode = mode;
    all->count = static_cast<std::int32_t>(points.size());
    auto geometry = make<Geometry>();
    geometry->useDisplayList = false;
    geometry->vertexArray = make<Vec3Array>(std::move(points));
    geometry->colorArray = make<Vec4Array>(std::vector{color}, Array::Binding::Overall);
    geometry->primitiveSets = {all};
    return geometry;
}

/// How far an outline reaches beyond the letters. Rounding lets texts share their pictures.
float swellOf(const Text& text) {
    constexpr float steps = 128;
    if (text.backdrop != Text::Backdrop::Outline || !(text.backdropOffset.x > 0)) return 0;
    return std::ceil(std::min(text.backdropOffset.x / 2, 0.25F) * steps) / steps;
}

Vec2f shadowOffsetOf(const Text& text) {
    constexpr std::array<Vec2f, 8> directions{{{1, -1}, {1, 0}, {1, 1}, {0, -1}, {0, 1}, {-1, -1}, {-1, 0}, {-1, 1}}};
    const auto kind = static_cast<std::size_t>(text.backdrop);
    if (kind >= directions.size()) return {};
    return {directions[kind].x * text.backdropOffset.x, directions[kind].y * text.backdropOffset.y};
}

Vec4f gradientAt(const Text::GradientCorners& corners, const Rectangle& area, const Vec2f& point) {
    const double across = std::clamp((point.x - area.left) / area.width(), 0.0F, 1.0F);
    const double upward = std::clamp((point.y - area.bottom) / area.height(), 0.0F, 1.0F);
    const auto mixed = [&](double Vec4d::*part) {
        return static_cast<float>(std::lerp(std::lerp(corners.bottomLeft.*part, corners.bottomRight.*part, across),
                                            std::lerp(corners.topLeft.*part, corners.topRight.*part, across), upward));
    };
    return {mixed(&Vec4d::x), mixed(&Vec4d::y), mixed(&Vec4d::z), mixed(&Vec4d::w)};
}

/// The quads of one layer that show one page.
struct GlyphQuads {
    const StateSet* page = nullptr;
    std::vector<Vec3f> points = {};
    std::vector<Vec2f> texCoords = {};
    std::vector<Vec4f> colors = {};

    Ref<Geometry> geometry() && {
        std::vector<std::uint32_t> indices;
        for (std::uint32_t i = 0; i < points.size(); i += 4)
            indices.insert(indices.end(), {i, i + 1, i + 2, i, i + 2, i + 3});
        auto quads = make<Geometry>();
        quads->useDisplayList = false;
        quads->vertexArray = make<Vec3Array>(std::move(points));
        quads->texCoordArrays = {make<Vec2Array>(std::move(texCoords))};
        quads->colorArray = make<Vec4Array>(std::move(colors));
        quads->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, std::move(indices))};
        return quads;
    }
};

}  // namespace

void reserveGlyphs(const Text& text, const TextBlock& block, GlyphAtlas& atlas) {
    const float swell = swellOf(text);
    for (const PlacedGlyph& placed : block.glyphs) {
        atlas.add(*placed.glyph, 0);
        if (swell > 0) atlas.add(*placed.glyph, swell);
    }
}

std::vector<TextLayer> layersOf(const Text& text, const TextBlock& block, GlyphAtlas& atlas, int size) {
    std::vector<TextLayer> layers;
    const auto addLayer = [&](bool isBackdrop, float swell, const Vec2f& offset, const auto& colorAt) {
        std::vector<GlyphQuads> pages;
        for (const PlacedGlyph& placed : block.glyphs) {
            const GlyphAtlas::Tile tile = atlas.tileOf(*placed.glyph, swell, size);
            auto quads = std::ranges::find(pages, tile.page, &GlyphQuads::page);
            if (quads == pages.end()) quads = pages.insert(quads, {tile.page});
            for (const Vec2f& corner : tile.texCoords.corners()) quads->texCoords.push_back(corner);
            for (const Vec2f& corner : tile.area.moved(placed.pen).corners()) {
                quads->points.push_back({corner.x + offset.x, corner.y + offset.y, 0});
                quads->colors.push_back(colorAt(placed, corner));
            }
        }
        for (GlyphQuads& quads : pages) {
            const StateSet* page = quads.page;
            layers.push_back({std::move(quads).geometry(), page, isBackdrop});
        }
    };
    if (text.backdrop < Text::Backdrop::None) {
        Vec4f color = text.backdropColor;
        if (text.gradientMode == Text::GradientMode::Solid) color.w *= text.color.w;
        addLayer(true, swellOf(text), shadowOffsetOf(text), [&](const PlacedGlyph&, const Vec2f&) { return color; });
    }
    addLayer(false, 0, {}, [&](const PlacedGlyph& placed, const Vec2f& point) {
        if (text.gradientMode == Text::GradientMode::Solid) return text.color;
        const bool isOverall = text.gradientMode == Text::GradientMode::Overall;
        return gradientAt(text.gradientCorners, isOverall ? block.box : placed.glyph->metrics.ink.moved(placed.pen),
                          point);
    });
    return layers;
}

Rectangle frameOf(const text::TextBase& text, const TextBlock& block) {
    Rectangle frame = block.box;
    if (const auto* flat = dynamic_cast<const Text*>(&text)) {
        const float outline = 2 * swellOf(*flat);
        frame = frame.joined(frame.moved(shadowOffsetOf(*flat))).grown({outline, outline});
    }
    if ((text.drawMode & (Text::drawBoundingBox | Text::drawFilledBoundingBox)) == 0) return frame;
    const Vec2f em = emSizeOf(text);
    return frame.grown({text.boundingBoxMargin / em.x, text.boundingBoxMargin / em.y});
}

std::vector<Ref<Geometry>> decorationsOf(const text::TextBase& text, const Rectangle& frame) {
    using Mode = PrimitiveSet::Mode;
    std::vector<Ref<Geometry>> decorations;
    if (text.drawMode == Text::drawText) return decorations;
    std::vector<Vec3f> corners;
    for (const Vec2f& corner : frame.corners()) corners.push_back({corner.x, corner.y, 0});
    if ((text.drawMode & Text::drawFilledBoundingBox) != 0)
        decorations.push_back(textMesh(Mode::TriangleFan, corners, text.boundingBoxColor));
    std::vector<Vec3f> lines;
    const Vec3f depth{0, 0, dynamic_cast<const text::Text3D*>(&text) != nullptr ? -1.0F : 0.0F};
    for (std::size_t i = 0; (text.drawMode & Text::drawBoundingBox) != 0 && i < corners.size(); ++i) {
        const Vec3f from = corners[i], to = corners[(i + 1) % corners.size()];
        lines.insert(lines.end(), {from, to, from, from + depth, from + depth, to + depth});
    }
    const float arm = text.characterSize.aspectRatio / 2;
    if ((text.drawMode & Text::drawAlignmentMark) != 0)
        lines.insert(lines.end(), {{-arm, 0, 0}, {arm, 0, 0}, {0, -0.5F, 0}, {0, 0.5F, 0}});
    if (!lines.empty()) decorations.push_back(textMesh(Mode::Lines, std::move(lines)));
    return decorations;
}

Ref<Geometry> extruded(const GlyphPolygon& polygon) {
    std::vector<Vec3f> points, normals;
    const auto add = [&](const Vec2f& point, float z, const Vec3f& normal) {
        points.push_back({point.x, point.y, z});
        normals.push_back(normal);
    };
    for (const Vec2f& corner : polygon.triangles) add(corner, 0, {0, 0, 1});
    std::for_each(polygon.triangles.rbegin(), polygon.triangles.rend(), [&](const Vec2f& corner) {
        add(corner, -1, {0, 0, -1});
    });

    for (const std::vector<Vec2f>& contour : polygon.contours) {
        const auto at = [&](std::size_t i) { return contour[i % contour.size()]; };
        const auto normalAfter = [&](std::size_t i) {
            return normalized(Vec3f{at(i + 1).y - at(i).y, at(i).x - at(i + 1).x, 0});
        };
        for (std::size_t i = 1; i <= contour.size(); ++i) {
            constexpr float cosineOfCrease = 0.85F;
            const Vec3f own = normalAfter(i);
            const auto smoothed = [&](const Vec3f& other) {
                return dot(own, other) > cosineOfCrease ? normalized(own + other) : own;
            };
            const Vec3f start = smoothed(normalAfter(i - 1)), end = smoothed(normalAfter(i + 1));
            add(at(i), 0, start), add(at(i), -1, start), add(at(i + 1), -1, end);
            add(at(i), 0, start), add(at(i + 1), -1, end), add(at(i + 1), 0, end);
        }
    }
    Ref<Geometry> solid = textMesh(PrimitiveSet::Mode::Triangles, std::move(points));
    solid->normalArray = make<Vec3Array>(std::move(normals));
    return solid;
}

}  // namespace osgserial::gl
