#pragma once

#include <osgserial/core/class_layout.h>

namespace osgserial {

class GraphReader;

/// Reads the binary fields of a class whose domain is newer in the file than in its wrapper. Such fields have no names,
/// and may have been added, removed or retyped. So this throws Error unless the schema, which may be null, accounts for
/// every byte of the record: the known fields, and then only new ones that can be stepped over.
void readNewerRecord(GraphReader& in, Object& object, const ClassLayout& layout, const Schema* schema);

}  // namespace osgserial
