#pragma once

// An array could once have indices of its own, or one element for each primitive. OpenSceneGraph draws neither
// any more, so such a geometry is turned into one that looks the same and has only today's kinds of array.

#include <osgserial/scene/geometry.h>

#include "legacy/fields.h"

namespace osgserial::legacy {

/// The place of an attribute's array. A list that is too short grows.
Ref<Array>& arrayOf(Fields& io, Geometry& geometry, Geometry::Attribute attribute, std::uint32_t unit);

bool isPlain(const Geometry& geometry);

/// What to do with an array that needs only another binding.
enum class SharedArrays { Change, Copy };

/// Leaves no oldStyleUses, and no array that is bound per primitive.
void makePlain(Fields& io, Geometry& geometry, SharedArrays sharedArrays);

}  // namespace osgserial::legacy
