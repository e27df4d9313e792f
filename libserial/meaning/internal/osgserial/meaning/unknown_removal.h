#pragma once

namespace osgserial {

class Registry;

/// Makes ReadOptions::dropUnknown leave the other children of a node with their own values, ranges and files, and the
/// other arrays of a mesh with their own units.
void addUnknownRemoval(Registry& registry);

}  // namespace osgserial
