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
    bool usesObjectCoordinates = false;
    bool (*includes)(const StateAttribute&) = nullptr;
    void (*apply)(const StateAttribute&, const AttributeContext&) = nullptr;
    /// Brings back what holds when no StateSet has the attribute.
    void (*undo)(const StateAttribute&, const AttributeContext&) = nullptr;
};

/// Whether the renderer can apply the attribute that has this key.
bool hasEffect(const StateKey& key);
/// For one that it can. Neither makes an OpenGL call.
const AttributeKind& kindOf(const StateKey& key, const StateAttribute& attribute);

}  // namespace osgserial::gl
