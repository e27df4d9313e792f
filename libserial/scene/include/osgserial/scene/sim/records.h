#pragma once

// User data that importers of other formats attach to nodes.

#include <osgserial/core/object.h>

#include <cstdint>
#include <string>
#include <variant>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::sim {

/// The attributes of an OpenFlight object record.
struct ObjectRecordData : Object {
    struct Record {
        std::uint32_t flags = 0;
        std::int16_t relativePriority = 0;
        std::uint16_t transparency = 0;  ///< 0 is opaque, 65535 is clear.
        std::int16_t effectId1 = 0;
        std::int16_t effectId2 = 0;
        std::int16_t significance = 0;
        bool operator==(const Record&) const = default;
    };

    Record record;
};

/// The text of an attribute whose type the importer did not know.
struct UntypedValue {
    std::string text;
    bool operator==(const UntypedValue&) const = default;
};

/// One column of a shapefile's table.
struct ShapeAttribute {
    std::string name;
    std::variant<UntypedValue, std::int32_t, double, std::string> value;
    bool operator==(const ShapeAttribute&) const = default;
};

/// The row of a shapefile's table that describes one shape.
struct ShapeAttributeList : Object {
    std::vector<ShapeAttribute> attributes;
};

}  // namespace osgserial::sim
#pragma GCC visibility pop
