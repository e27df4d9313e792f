#pragma once

namespace osgserial {

class Registry;

/// glTF, OBJ and assimp's formats. Their code is loaded when one of them is first read or written.
void addExchangeFormats(Registry& registry);

}  // namespace osgserial
