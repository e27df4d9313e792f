#pragma once

namespace osgserial {

class Registry;

/// The compressor that OpenSceneGraph calls `zlib`. Despite the name, it writes one gzip member.
void addZlibCompressor(Registry& registry);

}  // namespace osgserial
