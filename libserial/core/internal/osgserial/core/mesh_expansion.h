#pragma once

// File versions from 112 have no place for an array's own indices, or for a binding per primitive.

#include <osgserial/core/limits.h>
#include <osgserial/core/registry.h>

#include <unordered_map>

namespace osgserial {

/// Plain meshes that draw what some meshes of a scene draw. The scene itself is unchanged.
struct ExpandedMeshes {
    /// The object's replacement, or else the object.
    const Ref<Object>& inPlaceOf(const Ref<Object>& object) const {
        const auto found = replacements.find(object.get());
        return found != replacements.end() ? found->second : object;
    }

    std::unordered_map<const Object*, Ref<Object>> replacements;
    std::size_t badIndices = 0;  ///< Those outside their arrays, which were taken for 0.
};

/// Only the scene classes know what a mesh draws.
class MeshExpansion : public Service {
public:
    /// Throws Error beyond the limit "inflated".
    virtual ExpandedMeshes expand(const Registry& registry, const Ref<Object>& root, const Limits& limits) const = 0;
};

inline ExpandedMeshes expandMeshes(const Registry& registry, const Ref<Object>& root, const Limits& limits) {
    const auto offered = registry.services<MeshExpansion>();
    return offered.empty() ? ExpandedMeshes() : offered.back()->expand(registry, root, limits);
}

}  // namespace osgserial
