#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/names.h>
#include <osgserial/core/numbers.h>
#include <osgserial/core/serializer.h>

#include <string_view>
#include <vector>

#include "tokens.h"

namespace osgserial::described {

/// The type of a field, or an item of a user field's layout. It points into the text that it was parsed from.
struct ValueType {
    enum class Kind {
        // clang-format off
        Bool, Numbers, Hex, Matrix, GlEnum, Enum, Flags, String, Word,
        Object, Image, Array, ArrayRecord, PrimitiveSet, PrimitiveSetRecord,
        Label, LineEnd,
        // clang-format on
        Sequence,   ///< The items.
        Block,      ///< The items in braces.
        Optional,   ///< A bool, and the items if it is true.
        Versioned,  ///< The items, in some versions only.
        Repeat,     ///< A count, then the items for each element.
        List,       ///< The same, with the elements in a block.
        Container,  ///< The same, with braces only in text and only around something.
        Unknown,
    };

    Kind kind = Kind::Unknown;
    FieldType fieldType = FieldType::User;  ///< User for all that only a layout can hold.
    NumberType numberType = NumberType::Int32;
    Bytes initial = {};                  ///< The bytes of a value that has no default.
    std::string_view word = {};          ///< A label, or the domain of `versions`.
    std::vector<NamedValue> names = {};  ///< Of an enum's values, or of flags.
    VersionRange versions = {};
    std::size_t perLine = 0;  ///< Elements to a line of text; with 0, all.
    std::vector<ValueType> items = {};

    /// Whether a file's content can be read with this.
    bool isComplete() const;
    /// Whether the elements are numbers and nothing else, which are then kept and moved as one span.
    bool isPacked() const { return items.size() == 1 && items.front().kind == Kind::Numbers; }
};

/// Takes a field's type from the front of the statement.
ValueType takeFieldType(Statement& statement);
ValueType parseFieldType(std::string_view text, std::size_t line);

}  // namespace osgserial::described
