#pragma once

namespace osgserial {

class Registry;

/// Zstandard, with its checksum. OpenSceneGraph cannot read it.
void addZstdCompressor(Registry& registry);

}  // namespace osgserial
