#include "class_table.h"

#include <osgserial/core/text.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

template <class Element>
constexpr ArrayType arrayOf(std::string_view name) {
    using Typed = ArrayOf<Element>;
    return {name, &typeid(Typed), &detail::create<Typed>,
            [](Array& array) { return NumberList(static_cast<Typed&>(array).elements); }};
}

// clang-format off
constexpr ArrayType arrayTypes[] = {
    arrayOf<Vec3f>("Vec3Array"), arrayOf<Vec2f>("Vec2Array"), arrayOf<Vec4f>("Vec4Array"), arrayOf<float>("FloatArray"),
    arrayOf<Vec2d>("Vec2dArray"), arrayOf<Vec3d>("Vec3dArray"), arrayOf<Vec4d>("Vec4dArray"),
    arrayOf<double>("DoubleArray"),
    arrayOf<std::int8_t>("ByteArray"), arrayOf<std::int16_t>("ShortArray"), arrayOf<std::int32_t>("IntArray"),
    arrayOf<std::uint8_t>("UByteArray"), arrayOf<std::uint16_t>("UShortArray"), arrayOf<std::uint32_t>("UIntArray"),
    arrayOf<Vec2b>("Vec2bArray"), arrayOf<Vec3b>("Vec3bArray"), arrayOf<Vec4b>("Vec4bArray"),
    arrayOf<Vec2s>("Vec2sArray"), arrayOf<Vec3s>("Vec3sArray"), arrayOf<Vec4s>("Vec4sArray"),
    arrayOf<Vec4ub>("Vec4ubArray"), arrayOf<Vec4ub>("UVec4bArray"),
};
// clang-format on

template <class Map, class Key>
const ClassTable::Entry* entryIn(const Map& map, const Key& key) {
    const auto found = map.find(key);
    return found == map.end() ? nullptr : found->second;
}

}  // namespace

ClassTable::ClassTable() {
    for (const Family family : {nodeClasses(), transformClasses(), selectorClasses(), drawableClasses(),
                                stateSetClasses(), attributeClasses(), textureClasses(), shaderClasses(), textClasses(),
                                particleSystemClasses(), particlePartClasses(), animationClasses(), simClasses(),
                                effectClasses(), textureControlClasses(), terrainClasses()}) {
        for (const LegacyClass& each : family) entries_.push_back({each, each.create()});
    }
    for (const Entry& entry : entries_) {
        const Object& prototype = *entry.prototype;
        byType_.try_emplace(typeid(prototype), &entry);
        byName_.try_emplace(entry.name, &entry);
        if (const std::size_t colon = entry.name.rfind(':'); colon != std::string_view::npos)
            byName_.try_emplace(entry.name.substr(colon + 1), &entry);
    }
}

const ClassTable& ClassTable::instance() {
    static const ClassTable table;
    return table;
}

const ClassTable::Entry* ClassTable::find(std::string_view name) const {
    constexpr std::string_view corePrefix = "osg::";
    return entryIn(byName_, name.starts_with(corePrefix) ? name.substr(corePrefix.size()) : name);
}

const ClassTable::Entry* ClassTable::find(const std::type_info& type) const { return entryIn(byType_, type); }

std::string ClassTable::nearestName(std::string_view name) const {
    std::vector<std::string> names;
    for (const Entry& entry : entries_) names.emplace_back(entry.name);
    return nearestMatch(name, names);
}

const ArrayType* findArrayType(std::string_view name) {
    const ArrayType* found = std::ranges::find(arrayTypes, name, &ArrayType::name);
    return found == std::end(arrayTypes) ? nullptr : found;
}

const ArrayType* findArrayType(const Array& array) {
    const ArrayType* found =
        std::ranges::find_if(arrayTypes, [&](const ArrayType& each) { return *each.type == typeid(array); });
    return found == std::end(arrayTypes) ? nullptr : found;
}

}  // namespace osgserial::legacy
