#pragma once

// The records that held arrays and primitive sets before file version 112. Some user fields still use the first.

#include <osgserial/core/items.h>
#include <osgserial/scene/array.h>
#include <osgserial/scene/primitive_set.h>

#include <optional>

namespace osgserial {

/// The first file version in which a Geometry's arrays and primitive sets are ordinary objects.
constexpr int firstVersionWithArrayObjects = 112;

/// An array record: an ArrayID and, on its first occurrence, the type and the elements. It is never null.
void oldStyleArray(InputStream& in, Ref<Array>& array);
/// Nothing is lost of an array that the file also holds as an object.
void oldStyleArray(OutputStream& out, const Ref<Array>& array, bool isAlsoObject = false);

/// Empty for an array of a custom class.
std::optional<std::size_t> elementCount(const Array& array);

/// For the fields where OpenSceneGraph writes an array object from version 112 but reads only an array record.
/// Either is read. A record is written, unless the Document's binary had objects or a record would lose something.
void eitherStyleArray(InputStream& in, Ref<Array>& array);
void eitherStyleArray(OutputStream& out, const Ref<Array>& array);

/// A primitive set record. It has no ID, so it cannot be shared.
void oldStylePrimitiveSet(InputStream& in, Ref<PrimitiveSet>& primitives);
void oldStylePrimitiveSet(OutputStream& out, const Ref<PrimitiveSet>& primitives);

/// Whether an old-style record has a form for this primitive set.
bool hasOldStyleRecord(const PrimitiveSet* primitives);

}  // namespace osgserial
