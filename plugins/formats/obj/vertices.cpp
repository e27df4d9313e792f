#include "vertices.h"

#include <exchange/vertex_lists.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <charconv>

namespace osgserial::obj {

Vec3d VertexLists::readVector() {
    const Vec3d given{line_.number(), line_.number(), line_.number()};
    return turnsAxes_ ? Vec3d{given.x, 0 - given.z, given.y} : given;
}

// One more number is a weight, which only curves use. Three or four are a colour.
void VertexLists::readPosition() {
    const std::size_t nonFinite = line_.nonFiniteCount();
    positions.push_back(readVector());
    if (line_.nonFiniteCount() != nonFinite) positions.back().x = NAN;
    std::array<float, 4> color{};
    std::uint8_t count = 0;
    for (; count < color.size() && !line_.peek().empty(); ++count) color[count] = static_cast<float>(line_.number());
    if (count == 2 || !line_.peek().empty()) losses_.add("vertices' further numbers");
    if (count < 3) return;
    colors_.resize(positions.size());
    channels_.resize(positions.size());
    colors_.back() = {color[0], color[1], color[2], color[3]};
    channels_.back() = count;
}

void VertexLists::readTexCoord() {
    const auto next = [&] { return static_cast<float>(line_.peek().empty() ? 0 : line_.number()); };
    texCoords.push_back({static_cast<float>(line_.number()), next()});
    if (line_.optionalNumber().value_or(0) != 0) losses_.add("third texture coordinates");
}

void VertexLists::readNormal() {
    const Vec3d given = readVector();
    normals.push_back(given == Vec3d() ? Vec3f() : exchange::unitNormal(given));
}

void VertexLists::readPaint(std::string_view digits) {
    for (; digits.size() >= 8; digits.remove_prefix(8), ++painted_) {
        std::uint32_t word = 0;
        if (std::from_chars(digits.data(), digits.data() + 8, word, 16).ptr != digits.data() + 8) return;
        colors_.resize(std::max(colors_.size(), painted_ + 1));
        channels_.resize(colors_.size());
        const auto channel = [&](int shift) { return static_cast<float>(word >> shift & 255) / 255; };
        colors_[painted_] = {channel(16), channel(8), channel(0), 0};
        channels_[painted_] = 3;
    }
}

std::uint32_t VertexLists::indexIn(std::string_view text, std::size_t count, const char* what) const {
    std::int64_t number = 0;
    if (text.starts_with('+')) text.remove_prefix(1);
    if (text.empty() ||
        std::from_chars(text.data(), text.data() + text.size(), number).ptr != text.data() + text.size())
        line_.fail("expected the number of a " + std::string(what) + ", found " + inQuotes(text));
    const std::size_t index =
        number < 0 ? count + static_cast<std::size_t>(number) : static_cast<std::size_t>(number) - 1;
    if (index >= count)
        line_.fail("there is no " + std::string(what) + " " + inQuotes(text) + " among the " + std::to_string(count) +
                   " so far");
    return static_cast<std::uint32_t>(index);
}

// Some programs number attributes that they never wrote.
FaceCorner VertexLists::readCorner() {
    std::string_view text = line_.word();
    const auto takePart = [&] {
        const std::string_view part = text.substr(0, text.find('/'));
        text.remove_prefix(std::min(part.size() + 1, text.size()));
        return part;
    };
    const auto optionalIndex = [&](std::string_view part, std::size_t count, const char* what) {
        return part.empty() || part == "0" || count == 0 ? absent : indexIn(part, count, what);
    };
    FaceCorner corner{indexIn(takePart(), positions.size(), "vertex"),
                      optionalIndex(takePart(), texCoords.size(), "texture coordinate"),
                      optionalIndex(takePart(), normals.size(), "normal")};
    if (corner.normal != absent && normals[corner.normal] == Vec3f()) corner.normal = absent;
    return corner;
}

void VertexLists::normalizeColors() {
    exchange::normalizeColors(colors_, false, false);
    for (std::size_t i = 0; i < colors_.size(); ++i) {
        if (channels_[i] == 0) colors_[i] = {1, 1, 1, 1};
        if (channels_[i] == 3) colors_[i].w = 1;
    }
}

std::vector<Vec4f> VertexLists::colorsOf(std::span<const FaceCorner> corners) const {
    constexpr Vec4f white{1, 1, 1, 1};
    const auto colorOf = [&](const FaceCorner& at) {
        return at.position < colors_.size() ? colors_[at.position] : white;
    };
    if (std::ranges::all_of(corners, [&](const FaceCorner& at) { return colorOf(at) == white; })) return {};
    return exchange::mapped(corners, colorOf);
}

}  // namespace osgserial::obj
