#pragma once

#include <osgserial/core/object.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>
#include <typeinfo>

namespace osgserial {

struct Drawable;
struct Node;
struct Shader;
struct Shape;
struct StateAttribute;
struct StateSet;
struct Uniform;

namespace terrain {
struct Layer;
struct Locator;
}  // namespace terrain

namespace volume {
struct Layer;
struct Locator;
struct Property;
}  // namespace volume

}  // namespace osgserial

namespace osgserial::ive {

class Reader;

/// Objects are shared by ID, and each of these kinds counts its own. From Layer on, a negative ID is null.
enum class Kind {
    // clang-format off
    Drawable, Node, StateSet, Attribute, Uniform, Shader, Shape,
    Layer, Locator, VolumeLayer, VolumeLocator, Property,
    Unshared,
    // clang-format on
};

template <class T, class... Bases>
constexpr Kind firstKindAmong() {
    constexpr std::array isOfKind{std::is_base_of_v<Bases, T>...};
    return static_cast<Kind>(std::ranges::find(isOfKind, true) - isOfKind.begin());
}

template <class T>
constexpr Kind kindOf =
    firstKindAmong<T, Drawable, Node, StateSet, StateAttribute, Uniform, Shader, Shape, terrain::Layer,
                   terrain::Locator, volume::Layer, volume::Locator, volume::Property>();

/// What follows a tag. Records have no names and no sizes, so none can be skipped.
struct Record {
    std::uint32_t tag;
    std::string_view name;
    const std::type_info* type;
    Kind kind;
    /// Reads into the object of a derived class, whose record contains this one.
    void (*readInto)(Reader&, Object&);
    /// Null for a record that occurs only inside others.
    Ref<Object> (*readNew)(Reader&);
};

using Family = std::span<const Record>;

// One for each source in records/.
Family nodeRecords();
Family selectorRecords();
Family drawableRecords();
Family textRecords();
Family stateRecords();
Family textureRecords();
Family imageRecords();
Family simRecords();
Family effectRecords();
Family terrainRecords();
Family volumeRecords();

/// Null if there is none.
const Record* findRecord(std::uint32_t tag);
const Record& recordOf(const std::type_info& type);

}  // namespace osgserial::ive
