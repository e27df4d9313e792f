#pragma once

#include <fcntl.h>
#include <osgserial/core/file_descriptor.h>
#include <sys/file.h>
#include <sys/stat.h>

namespace osgserial {

/// Opens a file with the flags of open(), and waits until no other holds it. It is then the file that has this name,
/// even if the last holder has replaced it. Not open if there is none. A file system without locks does not wait.
inline FileDescriptor openLocked(const std::filesystem::path& path, int flags) {
    while (true) {
        FileDescriptor file(::open(path.c_str(), flags | O_CLOEXEC, 0666));
        if (!file.isOpen()) return file;
        while (::flock(file.get(), LOCK_EX) != 0 && errno == EINTR) {
        }
        struct stat held {};
        struct stat named {};
        if (::fstat(file.get(), &held) != 0 || (::stat(path.c_str(), &named) == 0 && named.st_ino == held.st_ino))
            return file;
    }
}

}  // namespace osgserial
