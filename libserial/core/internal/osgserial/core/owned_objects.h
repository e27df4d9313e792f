#pragma once

#include <osgserial/core/object.h>

#include <unordered_set>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// The objects that some roots keep alive. A weak reference to any other leads out of the scene, and is not followed.
/// The graph is walked at the first question, which most scenes never ask.
class OwnedObjects {
public:
    OwnedObjects(const Registry& registry, std::vector<Ref<Object>> roots)
        : registry_(registry), unwalked_(std::move(roots)) {}

    /// A stand-in counts as what it stands for.
    bool contains(const Object& object);

private:
    const Registry& registry_;
    std::vector<Ref<Object>> unwalked_;
    std::unordered_set<const Object*> objects_;
};

}  // namespace osgserial
#pragma GCC visibility pop
