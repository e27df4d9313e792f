#pragma once

#include <typeinfo>

#include "collecting/state_tree.h"

namespace osgserial::gl {

struct Resources;

/// What is at hand while an attribute is applied.
struct AttributeContext {
    Resources& resources;
    const State& state;
    std::uint32_t unit = 0;  ///< Already the active one, for an attribute of a texture unit.
};

/// How one class of StateAttribute reaches OpenGL.
struct AttributeKind {
    const std::type_info* type = nullptr;
    /// Classes that replace each other share a family. Families are applied in ascending order.
    std::uint32_t family = 0;
    bool isPerUnit = false;
    bool usesObjectCoordinates = false;
    bool (*includes)(const StateAttribute&) = nullptr;
    std::uint32_t (*memberOf)(const StateAttribute&) = nullptr;
    void (*apply)(const StateAttribute&, const AttributeContext&) = nullptr;
    /// Brings back what holds when no StateSet has the attribute.
    void (*undo)(const StateAttribute&, const AttributeContext&) = nullptr;

    StateKey keyOf(const StateAttribute& attribute, std::uint32_t unit) const {
        return {isPerUnit ? unit : StateKey::noUnit, family, memberOf(attribute)};
    }
};

/// Null for an attribute that the renderer cannot apply. It makes no OpenGL call.
const AttributeKind* kindOf(const StateAttribute& attribute);

}  // namespace osgserial::gl
