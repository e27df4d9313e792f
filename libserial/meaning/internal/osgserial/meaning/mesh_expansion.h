#pragma once

namespace osgserial {

class Registry;

/// Makes writing expand indexed arrays and bindings per primitive, for file versions that cannot hold them.
void addMeshExpansion(Registry& registry);

}  // namespace osgserial
