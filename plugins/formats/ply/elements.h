#pragma once

// A PLY file as the tables that it consists of.

#include <exchange/arrays.h>
#include <exchange/comments.h>
#include <osgserial/core/losses.h>

#include <bit>

namespace osgserial::ply {

static_assert(std::endian::native == std::endian::little, "numbers are copied as they lie in a little-endian file");

struct Property {
    enum class Use { Value, Corners, CornerTexCoords, Skipped };

    std::string name;
    NumberType type = NumberType::Float;
    std::optional<NumberType> countType = {};  ///< For a list.
    Use use = Use::Skipped;
    exchange::NewArray values = {};  ///< For Use::Value, one for each row.
};

/// Between two strips of a row.
constexpr std::uint32_t stripEnd = UINT32_MAX;

struct Element {
    enum class Kind { Vertices, Faces, Strips, Edges, Unknown };

    std::string name;
    std::size_t count = 0;
    Kind kind = Kind::Unknown;
    std::vector<Property> properties = {};

    exchange::Indices corners = {};         ///< Of all rows. Each is a vertex that exists, or stripEnd.
    std::vector<std::size_t> rowEnds = {};  ///< Positions in `corners`.
    std::vector<Vec2f> texCoords = {};      ///< Empty, or one for each corner.

    /// A value, by its name in any letter case.
    Property* find(std::string_view wanted);
};

struct Tables {
    enum class Encoding { Text, LittleEndian, BigEndian };

    Encoding encoding = Encoding::Text;
    exchange::Comments comments;
    exchange::Comments info;
    std::vector<std::string> textures;
    bool hasLoosePoints = false;
    std::vector<Element> elements;
    std::size_t vertices = 0;  ///< Which element that is. It has x, y and z.
    std::size_t bodyStart = 0;
};

/// Decides the use of each property, and lists those that have none.
Tables readHeader(std::string_view file, Losses& losses);
void readBody(ByteView file, Tables& tables, Losses& losses);

/// The name that all readers know.
std::string_view nameOf(NumberType type);

}  // namespace osgserial::ply
