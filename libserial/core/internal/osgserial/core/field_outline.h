#pragma once

#include <osgserial/core/name_encoding.h>
#include <osgserial/core/names.h>
#include <osgserial/core/numbers.h>
#include <osgserial/core/object.h>
#include <osgserial/core/sides.h>

#include <span>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::comparison {

/// A use of an object, which may be null.
struct ObjectUse {
    Ref<Object> object;
    bool isArrayRecord = false;  ///< An old-style array: only its elements are stored, under an ArrayID.

    /// Files number array records and objects apart, so an array that is used in both ways counts as two.
    std::uintptr_t identity() const { return reinterpret_cast<std::uintptr_t>(object.get()) + (isArrayRecord ? 1 : 0); }
};

/// What one field of one object holds, in the rows that a text file would give it.
struct Outline {
    struct Item {
        enum class Kind : std::uint8_t { Word, Bool, Numbers, Hex, Enum, Flags, String, Blob, Object };

        Kind kind = Kind::Word;
        NumberType type = NumberType::UInt8;
        std::size_t offset = 0;  ///< In `bytes`.
        std::size_t size = 0;
        NameTable names = {};

        bool hasFormOf(const Item& other) const { return kind == other.kind && type == other.type; }
    };

    /// A line, or all the numbers of an array. It refers to one object at most.
    struct Row {
        std::size_t firstItem = 0;
        std::size_t itemCount = 0;
        std::size_t reference = noIndex;
        std::size_t parent = noIndex;  ///< The row that opens its block.
        std::size_t index = noIndex;   ///< Its place in that block, if the block is a list.
        bool opensList = false;        ///< Its last item is the list's length.
        std::size_t elementSize = 0;   ///< In bytes, if the row is an array.
    };

    bool isSet = false;
    bool isIncomplete = false;  ///< The version that it was made for has no place for part of the field.
    std::string bytes;
    std::vector<Item> items;
    std::vector<Row> rows;
    std::vector<ObjectUse> references;
    NameEncoding names;  ///< How its strings are spelled.

    /// Keeps the memory for the next field.
    void clear();
    /// Bit for bit, and whichever objects the two refer to.
    bool hasValuesOf(const Outline& other) const;

    std::span<const Item> itemsOf(const Row& row) const {
        return std::span(items).subspan(row.firstItem, row.itemCount);
    }
    std::string_view bytesOf(const Item& item) const { return std::string_view(bytes).substr(item.offset, item.size); }
    /// Null if the row has no place for an object.
    const ObjectUse* referenceOf(const Row& row) const {
        return row.reference == noIndex ? nullptr : &references[row.reference];
    }
    /// Its place in each list around it: `[0][2]`.
    std::string positionOf(const Row& row) const;

    /// Of its values, without a list's length; and of their types alone.
    Hash contentHashOf(const Row& row) const;
    Hash formHashOf(const Row& row) const;
};

}  // namespace osgserial::comparison
#pragma GCC visibility pop
