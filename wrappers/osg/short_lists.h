#pragma once

// Lists in which OpenSceneGraph counts more entries than it writes. A reader finds their end by the block's size.

#include <osgserial/core/document.h>
#include <osgserial/core/input_stream.h>
#include <osgserial/core/output_stream.h>

namespace osgserial {

/// OpenSceneGraph 3.6 writes block sizes even for the versions that had none.
inline constexpr LayoutVariant earlyShortLists{.name = "early-short-lists", .possible = {.last = 98}};

inline void noteShortList(InputStream& in) {
    if (in.isBinary() && earlyShortLists.possible.contains(in.version())) in.found(earlyShortLists);
}

inline bool canHoldShortList(OutputStream& out) {
    return !out.isBinary() || FileHeader::blockSizesAreUsual(out.version()) || out.uses(earlyShortLists);
}

}  // namespace osgserial
