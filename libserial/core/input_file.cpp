#include "core/input_file.h"

#include <fcntl.h>
#include <osgserial/core/files.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "core/file_descriptor.h"

namespace osgserial {
namespace {

constexpr std::size_t smallestMappedFile = std::size_t{256} << 10;

Bytes readToEnd(const FileDescriptor& file, std::size_t expectedSize, const std::filesystem::path& path) {
    Bytes bytes(expectedSize + 1);
    std::size_t size = 0;
    while (true) {
        if (size == bytes.size()) bytes.resize(2 * size + smallestMappedFile);
        const ssize_t count = ::read(file.get(), bytes.data() + size, bytes.size() - size);
        if (count == 0) break;
        if (count < 0 && errno != EINTR) failOnFile(path, "read");
        if (count > 0) size += static_cast<std::size_t>(count);
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace

InputFile::InputFile(const std::filesystem::path& path) {
    const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!file.isOpen() || ::fstat(file.get(), &status) != 0) failOnFile(path, "open");

    const std::size_t size = S_ISREG(status.st_mode) ? static_cast<std::size_t>(status.st_size) : 0;
    void* address =
        size < smallestMappedFile ? MAP_FAILED : ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (address != MAP_FAILED) {
        mapping_ = {static_cast<const std::uint8_t*>(address), size};
    } else {
        copy_ = readToEnd(file, size, path);
    }
}

InputFile::~InputFile() {
    if (!mapping_.empty()) ::munmap(const_cast<std::uint8_t*>(mapping_.data()), mapping_.size());
}

Bytes readFile(const std::filesystem::path& path) {
    const InputFile file(path);
    return {file.bytes().begin(), file.bytes().end()};
}

}  // namespace osgserial
