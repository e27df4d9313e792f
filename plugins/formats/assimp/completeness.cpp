#include "completeness.h"

#include <osgserial/core/line_counter.h>
#include <osgserial/core/text.h>

#include <charconv>

namespace osgserial::assimp {
namespace {

[[noreturn]] void failAtEnd(ByteView file, bool isText, const std::string& missing) {
    const Position end =
        isText ? LineCounter(asText(file)).positionOf(file.size()) : Position{Position::Unit::Byte, file.size()};
    throw Error(ErrorCode::Truncated, Diagnostic{.message = "the file ends before " + missing, .position = end});
}

std::uint64_t unsignedAt(ByteView file, std::size_t offset, std::size_t size, bool isBigEndian = false) {
    if (offset + size > file.size()) failAtEnd(file, false, "all that it announces");
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < size; ++i) number = number << 8 | file[offset + (isBigEndian ? i : size - 1 - i)];
    return number;
}

void requireCompleteStl(ByteView file) {
    const std::string_view text = asText(file);
    if (withoutLeadingSpace(text).starts_with("solid") && text.find('\0') == std::string_view::npos) {
        const std::size_t end = text.rfind("endsolid");
        if (end == std::string_view::npos || text.find("endfacet", end) != std::string_view::npos)
            failAtEnd(file, true, "endsolid");
    } else if (const std::uint64_t count = unsignedAt(file, 80, 4); file.size() < 84 + 50 * count) {
        failAtEnd(file, false, "the last of its " + std::to_string(count) + " triangles");
    }
}

struct PlyElement {
    struct Property {
        std::size_t countSize = 0;  ///< 0 if it is no list.
        std::size_t size = 0;
    };

    std::string name;
    std::uint64_t count = 0;
    std::vector<Property> properties = {};
};

std::size_t sizeOfPlyType(std::string_view type) {
    if (type.ends_with("char") || type.ends_with('8')) return 1;
    if (type.ends_with("short") || type.ends_with("16")) return 2;
    return type == "double" || type.ends_with("64") ? 8 : 4;
}

std::vector<PlyElement> elementsIn(std::string_view header) {
    std::vector<PlyElement> elements;
    for (const std::string_view line : split(header, "\r\n")) {
        const std::vector<std::string_view> words = split(line, " \t");
        if (words.size() < 3) continue;
        if (words[0] == "element") {
            elements.push_back({std::string(words[1])});
            std::from_chars(words[2].data(), words[2].data() + words[2].size(), elements.back().count);
        } else if (words[0] == "property" && !elements.empty()) {
            const bool isList = words[1] == "list" && words.size() > 3;
            elements.back().properties.push_back(
                {isList ? sizeOfPlyType(words[2]) : 0, sizeOfPlyType(words[isList ? 3 : 1])});
        }
    }
    return elements;
}

void requireCompletePly(ByteView file) {
    const std::string_view text = asText(file);
    const std::size_t headerEnd = text.find_first_of("\r\n", text.find("end_header"));
    if (headerEnd == std::string_view::npos) failAtEnd(file, true, "end_header");
    const std::string_view header = text.substr(0, headerEnd);
    const bool isText = header.find("format ascii") != std::string_view::npos;
    const bool isBigEndian = header.find("format binary_big_endian") != std::string_view::npos;

    std::uint64_t offset = headerEnd + (text.substr(headerEnd).starts_with("\r\n") ? 2 : 1);
    // Passes over one value, and returns it if it is a count.
    const auto take = [&](std::size_t size, bool isCount) -> std::uint64_t {
        std::uint64_t count = 0;
        if (!isText) {
            if (isCount) count = unsignedAt(file, offset, size, isBigEndian);
            offset += size;
            return count;
        }
        const std::size_t start = std::min(text.find_first_not_of(" \t\r\n", offset), text.size());
        const std::size_t end = std::min(text.find_first_of(" \t\r\n", start), text.size());
        if (isCount) std::from_chars(text.data() + start, text.data() + end, count);
        offset = start == end ? text.size() + 1 : end;
        return count;
    };
    for (const PlyElement& element : elementsIn(header)) {
        for (std::uint64_t i = 0; i < element.count && !element.properties.empty(); ++i) {
            for (const PlyElement::Property& property : element.properties) {
                for (std::uint64_t left = property.countSize > 0 ? take(property.countSize, true) : 1;
                     left > 0 && offset <= file.size(); --left)
                    take(property.size, false);
            }
            if (offset > file.size())
                failAtEnd(file, isText,
                          inQuotes(element.name) + " " + std::to_string(i + 1) + " of " +
                              std::to_string(element.count) + " is complete");
        }
    }
}

}  // namespace

void requireComplete(std::string_view format, ByteView file) {
    if (format == "stl") requireCompleteStl(file);
    if (format == "ply") requireCompletePly(file);
    if (format == "3ds" && asText(file).starts_with("MM") && file.size() < unsignedAt(file, 2, 4))
        failAtEnd(file, false, "its stated size");
    if (format == "dae" && asText(file).find("<COLLADA") != std::string_view::npos &&
        asText(file).rfind("</COLLADA") == std::string_view::npos)
        failAtEnd(file, true, "</COLLADA>");
}

}  // namespace osgserial::assimp
