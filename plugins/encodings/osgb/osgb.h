#pragma once

namespace osgserial {

class Registry;

/// The binary encoding, and the `null` compressor.
void addBinaryEncoding(Registry& registry);

}  // namespace osgserial
