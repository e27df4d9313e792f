#pragma once

#include <osgserial/core/object_walk.h>

#include <cstddef>
#include <cstdint>
#include <functional>

#include <osgserial/inspect/object_index.h>

#pragma GCC visibility push(default)
namespace osgserial {

struct OutlineOptions {
    bool showsAllObjects = false;  ///< Otherwise only nodes, and objects of unknown classes.
    std::size_t maxDepth = SIZE_MAX;
    std::size_t maxSiblings = SIZE_MAX;
};

/// One place in a graph that is laid out as a tree.
struct OutlineRow {
    enum class Visit {
        First,
        Repeat,  ///< An earlier row has this object, and what it holds.
        Cycle,   ///< That row is above this one.
    };

    Reference reference;
    std::size_t depth = 0;
    Visit visit = Visit::First;
    std::size_t childCount = 0;
    bool isLastSibling = true;
    std::size_t omittedSiblings = 0;  ///< Those after it that get no rows.
};

/// Depth first. What an object holds is listed once, so there are no more rows than references. Stops when `visit`
/// returns false.
void forEachOutlineRow(const ObjectIndex& index, const OutlineOptions& options,
                       const std::function<bool(const OutlineRow&)>& visit);

}  // namespace osgserial
#pragma GCC visibility pop
