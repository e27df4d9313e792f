#include "text/typesetting.h"

#include <cmath>

namespace osgserial::gl {
namespace {

using Alignment = text::TextBase::Alignment;
using Layout = text::TextBase::Layout;

/// The share of a block's width that lies left of its position.
float shareLeftOf(Alignment alignment) {
    const int number = std::clamp(static_cast<int>(alignment), 0, static_cast<int>(Alignment::RightBottomBaseLine));
    return static_cast<float>(alignment < Alignment::LeftBaseLine ? number / 3 : number % 3) / 2;
}

/// The share of its height that lies above it. Empty for the alignments on a base line.
std::optional<float> shareAbove(Alignment alignment) {
    if (alignment >= Alignment::LeftBaseLine) return std::nullopt;
    return static_cast<float>(static_cast<int>(alignment) % 3) / 2;
}

class Typesetter {
public:
    Typesetter(const text::TextBase& text, Font& font, FontCache& fonts) : text_(text), font_(font), fonts_(fonts) {}

    TextBlock run(std::u32string_view rest) && {
        const float lineStep = 1 + text_.lineSpacing;
        const float depthLimit = isVertical() ? 0 : text_.maximumHeight / emSizeOf(text_).y;
        float lastLine = 0;
        for (float line = 0; !rest.empty() && !(depthLimit > 0 && line > depthLimit); line += lineStep) {
            const auto [end, next] = endOfLine(rest);
            addLine(rest.substr(0, end), line);
            rest.remove_prefix(next);
            lastLine = line;
        }
        align(isVertical() ? 0 : lastLine);
        return std::move(block_);
    }

private:
    bool isVertical() const { return text_.layout == Layout::Vertical; }

    /// Null for a control character.
    const Glyph* glyphOf(char32_t character) {
        if (character == '\t') character = ' ';
        return character < ' ' ? nullptr : &fonts_.glyphOf(font_, character);
    }

    /// OpenSceneGraph spaces flat text in whole pixels of the font's resolution, which decides where lines break.
    float snapped(float length) const {
        if (!snaps_) return length;
        const auto pixels = static_cast<float>(std::max(text_.fontResolution.y, 32U));
        return std::round(length * pixels) / pixels;
    }

    float advanceOf(const Glyph& glyph) const {
        return snapped(isVertical() ? glyph.metrics.verticalAdvance : glyph.metrics.advance);
    }

    float kerningOf(const Glyph* previous, const Glyph& glyph) const {
        if (previous == nullptr || previous->face != glyph.face || isVertical()) return 0;
        return snapped(glyph.face->kerningOf(previous->index, glyph.index));
    }

    /// Where the first line ends, and where the next starts. A line has at least one character.
    std::pair<std::size_t, std::size_t> endOfLine(std::u32string_view rest) {
        const Vec2f em = emSizeOf(text_);
        const float limit = isVertical() ? text_.maximumHeight / em.y : text_.maximumWidth / em.x;
        std::size_t lastBreak = 0;
        float pen = 0;
        const Glyph* previous = nullptr;
        for (std::size_t i = 0; i < rest.size(); ++i) {
            if (rest[i] == '\n') return {i, i + 1};
            if (i > 0 && (rest[i - 1] == '-' || (rest[i] == ' ' && rest[i - 1] != ' '))) lastBreak = i;
            const Glyph* glyph = limit > 0 ? glyphOf(rest[i]) : nullptr;
            if (glyph == nullptr) continue;
            pen += kerningOf(std::exchange(previous, glyph), *glyph);
            if (i > 0 && glyph->hasInk() && pen + (isVertical() ? advanceOf(*glyph) : glyph->room.right) > limit) {
                const std::size_t end = lastBreak > 0 ? lastBreak : i;
                return {end, std::min(rest.find_first_not_of(' ', end), i)};
            }
            pen += advanceOf(*glyph);
        }
        return {rest.size(), rest.size()};
    }

    /// `across` is its distance from the first line.
    void addLine(std::u32string_view characters, float across) {
        line_.clear();
        float length = 0;
        for (std::size_t i = 0; i < characters.size(); ++i) {
            const Glyph* glyph =
                glyphOf(characters[text_.layout == Layout::RightToLeft ? characters.size() - 1 - i : i]);
            if (glyph == nullptr) continue;
            length += kerningOf(line_.empty() ? nullptr : line_.back().first, *glyph);
            line_.emplace_back(glyph, length);
            length += advanceOf(*glyph);
        }
        const float start =
            -length * (isVertical() ? shareAbove(text_.alignment).value_or(0) : shareLeftOf(text_.alignment));
        for (const auto& [glyph, along] : line_) {
            const Vec2f pen = isVertical() ? penInColumn(*glyph, across, start + along) : Vec2f{start + along, -across};
            block_.box = block_.box.joined(glyph->room.moved(pen));
            if (glyph->hasInk()) block_.glyphs.push_back({glyph, pen});
        }
    }

    /// Columns follow each other to the right, and a glyph stands in the middle of its cell.
    Vec2f penInColumn(const Glyph& glyph, float column, float cellTop) const {
        const Rectangle& room = glyph.room;
        return {column - (room.left + room.right) / 2, -cellTop - (advanceOf(glyph) + room.bottom + room.top) / 2};
    }

    void align(float lastLine) {
        Rectangle& box = block_.box;
        Vec2f shift{-std::lerp(box.left, box.right, shareLeftOf(text_.alignment)), 0};
        if (const std::optional<float> share = shareAbove(text_.alignment))
            shift.y = -std::lerp(box.top, box.bottom, *share);
        if (text_.alignment >= Alignment::LeftBottomBaseLine) shift.y = lastLine;
        box = box.moved(shift);
        for (PlacedGlyph& placed : block_.glyphs) placed.pen = {placed.pen.x + shift.x, placed.pen.y + shift.y};
    }

    const text::TextBase& text_;
    Font& font_;
    FontCache& fonts_;
    bool snaps_ = !font_.isBuiltIn && dynamic_cast<const text::Text*>(&text_) != nullptr;
    std::vector<std::pair<const Glyph*, float>> line_;
    TextBlock block_;
};

}  // namespace

Vec2f emSizeOf(const text::TextBase& text) {
    return {text.characterSize.height / text.characterSize.aspectRatio, text.characterSize.height};
}

TextBlock typeset(const text::TextBase& text, std::u32string_view characters, Font& font, FontCache& fonts) {
    return Typesetter(text, font, fonts).run(characters);
}

}  // namespace osgserial::gl
