#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/limits.h>

#include <assimp/Importer.hpp>

namespace osgserial::assimp {

/// The scene belongs to the importer. On some damaged files assimp crashes, never ends or takes
/// all memory, so a child process with limits tries the file first. Throws Error.
const aiScene& importGuarded(Assimp::Importer& importer, const std::string& format, ByteView file,
                             const Limits& limits);

}  // namespace osgserial::assimp
