#include <exchange/comments.h>
#include <exchange/vertex_lists.h>
#include <exchange/words.h>
#include <osgserial/platform/memory.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cstring>

#include "stl.h"

namespace osgserial::stl {
namespace {

constexpr std::string_view colorMark = "COLOR=";
constexpr std::string_view materialMark = "MATERIAL=";

/// MeshLab's header, which it writes whether there are colours or not.
constexpr std::string_view meshLabMark = "COLOR=\x7f\x7f\x7f MATERIAL=";

std::size_t facetCountOf(ByteView file) {
    if (file.size() < firstFacet)
        exchange::failAtByte(file.size(), "the file ends within its header", ErrorCode::Truncated);
    const std::size_t stated = statedCountOf(file);
    const std::size_t room = file.size() - firstFacet;
    if (stated > room / facetSize) {
        exchange::failAtByte(file.size(),
                             "the file ends before the last of its " + std::to_string(stated) + " triangles",
                             ErrorCode::Truncated);
    }
    // A program that writes to a stream cannot go back to fill in the count.
    const std::size_t count = stated == 0 && room % facetSize == 0 ? room / facetSize : stated;
    if (count > UINT32_MAX / 3)
        exchange::failAtByte(headerSize, "there are too many triangles for one mesh", ErrorCode::Unsupported);
    return count;
}

/// Colour number `n` after the mark. An alpha of 0 is one that was not filled in.
std::optional<Vec4f> colorAfter(std::string_view header, std::string_view mark, std::size_t n = 0) {
    const std::size_t at = header.find(mark);
    if (at == std::string_view::npos || at + mark.size() + 4 * n + 4 > header.size()) return std::nullopt;
    const ByteView bytes = asBytes(header.substr(at + mark.size() + 4 * n));
    const Vec4ub color{bytes[0], bytes[1], bytes[2], bytes[3] == 0 ? std::uint8_t{255} : bytes[3]};
    return vectorCast<Vec4f>(color) / 255;
}

/// The spare bytes of a facet hold five bits for each channel, and a flag on top. With a colour in the header, red is
/// lowest and the flag asks for that colour (Magics). Otherwise blue is lowest and the flag marks a colour (VisCAM).
/// MeshLab has the order of the one and the flag of the other.
exchange::ModelMaterial applyColors(std::string_view header, std::span<const std::uint16_t> words,
                                    exchange::ModelMesh& mesh, Losses& losses) {
    const bool isMeshLab = header.starts_with(meshLabMark);
    if (isMeshLab) header = {};
    const std::optional<Vec4f> partColor = colorAfter(header, colorMark);
    exchange::ModelMaterial material = plainMaterial();
    material.color = colorAfter(header, materialMark).value_or(partColor.value_or(material.color));
    material.isBlended = material.color.w < 1;
    if (const std::optional<Vec4f> specular = colorAfter(header, materialMark, 1)) {
        material.specular = vectorCast<Vec3f>(*specular);
        material.shininess = 32;
    }
    if (const std::optional<Vec4f> ambient = colorAfter(header, materialMark, 2))
        material.ambient = vectorCast<Vec3f>(*ambient);
    if (std::ranges::all_of(words, [](std::uint16_t word) { return word == 0; })) return material;

    const auto isColor = [&](std::uint16_t word) { return (word >= 0x8000) != partColor.has_value(); };
    const auto colorOf = [&](std::uint16_t word) {
        if (!isColor(word)) return material.color;
        const auto channel = [&](int shift) { return static_cast<float>(word >> shift & 31) / 31; };
        const int red = partColor || isMeshLab ? 0 : 10;
        return Vec4f{channel(red), channel(5), channel(10 - red), material.color.w};
    };
    const bool vary = std::ranges::adjacent_find(words, std::not_equal_to()) != words.end();
    if (std::ranges::none_of(words, isColor)) {
        losses.add("triangles' spare bytes, which are no colours", vary && !partColor ? words.size() : 0);
    } else if (vary) {
        mesh.colors.reserve(3 * words.size());
        for (const std::uint16_t word : words) mesh.colors.insert(mesh.colors.end(), 3, colorOf(word));
        material.color = {1, 1, 1, 1};
    } else {
        material.color = colorOf(words.front());
    }
    return material;
}

/// None if the header is only what happened to be in the writer's memory.
exchange::Comments commentIn(std::string_view header) {
    const std::size_t end = std::min({header.find('\0'), header.find(colorMark), header.find(materialMark)});
    const std::string_view text = exchange::trimmed(header.substr(0, end));
    const auto isJunk = [](char each) { return exchange::isBlank(each) && !std::strchr(" \t\r\n", each); };
    if (text.empty() || text == ownHeader || std::ranges::any_of(text, isJunk)) return {};
    return {std::string(text)};
}

}  // namespace

exchange::Model readBinary(ByteView file, Losses& losses) {
    const std::size_t count = facetCountOf(file);
    const std::string header(asText(file.first(headerSize)));
    losses.add("bytes after the last triangle",
               exchange::trimmed(asText(file.subspan(firstFacet + count * facetSize))).size());

    exchange::ModelMesh mesh;
    mesh.positions.reserve(3 * count);
    std::vector<std::uint16_t> words;
    words.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint8_t* facet = &file[firstFacet + i * facetSize];
        std::array<Vec3f, 3> corners;
        std::memcpy(corners.data(), facet + sizeof(Vec3f), sizeof corners);
        if (!isFinite(inDoubles(corners[0]) + inDoubles(corners[1]) + inDoubles(corners[2]))) continue;
        for (const Vec3f& corner : corners) mesh.positions.push_back(corner);
        std::memcpy(&words.emplace_back(), facet + 4 * sizeof(Vec3f), sizeof words[0]);
    }
    losses.add(unusableTriangles, count - words.size());
    releaseMappedPages(file.data(), file.size());
    addTrianglesAndNormals(mesh);

    exchange::Model model;
    model.addNode(0);
    exchange::addComments(model, commentIn(header));
    if (mesh.isEmpty()) return model;
    model.materials.push_back(applyColors(header, words, mesh, losses));
    model.meshes.push_back(std::move(mesh));
    model.nodes.front().parts.emplace_back();
    return model;
}

}  // namespace osgserial::stl
