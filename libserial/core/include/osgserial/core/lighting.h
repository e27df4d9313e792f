#pragma once

#include <cstdint>

#pragma GCC visibility push(default)
namespace osgserial {

/// Which surfaces are lit, in a picture or an export.
enum class Lighting : std::uint8_t {
    /// As the scene says, but for photographs: meshes with a texture or colours and no normals, which hold their light.
    Auto,
    Osg,  ///< As OpenSceneGraph does, which lights photographs too.
    Off,  ///< None.
};

}  // namespace osgserial
#pragma GCC visibility pop
