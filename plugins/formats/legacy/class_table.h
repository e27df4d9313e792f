#pragma once

#include <typeindex>
#include <unordered_map>

#include "fields.h"

namespace osgserial::legacy {

/// A class of the format.
struct LegacyClass {
    std::string_view name;
    Ref<Object> (*create)();
    void (*describe)(Fields&, Object&);
};

/// `classOf<LOD, lodFields>("LOD")`. Of two entries for one type, the first is written.
template <class Class, auto describe>
constexpr LegacyClass classOf(std::string_view name, Ref<Object> (*create)() = &detail::create<Class>) {
    return {name, create, [](Fields& io, Object& object) { describe(io, static_cast<Class&>(object)); }};
}

class ClassTable {
public:
    struct Entry : LegacyClass {
        Ref<Object> prototype;
    };

    static const ClassTable& instance();

    /// The name may come with its library's prefix or without. These return null for what the format does not have.
    const Entry* find(std::string_view name) const;
    const Entry* find(const std::type_info& type) const;
    /// The class that `name` is most likely a misspelling of; empty if none is close.
    std::string nearestName(std::string_view name) const;

private:
    ClassTable();

    std::vector<Entry> entries_;
    std::unordered_map<std::string_view, const Entry*> byName_;
    std::unordered_map<std::type_index, const Entry*> byType_;
};

/// A type of array that the format has.
struct ArrayType {
    std::string_view name;
    const std::type_info* type;
    Ref<Object> (*create)();
    NumberList (*elementsOf)(Array&);
};

const ArrayType* findArrayType(std::string_view name);
const ArrayType* findArrayType(const Array& array);

}  // namespace osgserial::legacy
