#pragma once

#include <assimp/scene.h>
#include <osgserial/core/bytes.h>
#include <osgserial/core/limits.h>

#include <assimp/Importer.hpp>
#include <shared_mutex>
#include <span>

namespace osgserial::assimp {

/// One of assimp's arrays, which may be null.
template <class T>
std::span<const T> listOf(const T* first, unsigned count) {
    return {first, first != nullptr ? count : 0};
}

/// Share it while in assimp. A child process would wait for ever on a lock there that a thread held at the fork.
std::shared_mutex& assimpMutex();

/// The scene belongs to the importer. On some damaged files assimp crashes, never ends or takes
/// all memory, so a child process with limits tries the file first. Throws Error.
const aiScene& importGuarded(Assimp::Importer& importer, const std::string& format, ByteView file,
                             const Limits& limits);

}  // namespace osgserial::assimp
