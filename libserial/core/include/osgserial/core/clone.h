#pragma once

#include <osgserial/core/object.h>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

namespace detail {

Ref<Object> cloneGraph(const Registry& registry, const Ref<Object>& root);

}  // namespace detail

/// A deep copy that shares no object with the original. What is shared within the graph is shared within the copy, and
/// cycles stay cycles. Unknown classes and fields are copied too.
///
/// It copies the fields that the wrappers describe, of every file version; other members of a custom class keep their
/// defaults. Throws Error if a class has no wrapper, or a field has a value that no file can hold.
template <class T>
Ref<T> clone(const Registry& registry, const Ref<T>& root) {
    return std::static_pointer_cast<T>(detail::cloneGraph(registry, root));
}

}  // namespace osgserial
#pragma GCC visibility pop
