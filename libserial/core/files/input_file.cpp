#include <osgserial/core/input_file.h>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t smallestMappedFile = std::size_t{256} << 10;

std::optional<FileVersion> versionIn(const std::optional<FileStatus>& status) {
    if (!status || !status->isRegular()) return std::nullopt;
    return FileVersion{status->device, status->inode, status->size, status->modified};
}

Bytes readToEnd(const File& file, std::size_t expectedSize) {
    Bytes bytes(expectedSize + 1);
    std::size_t size = 0;
    while (const std::size_t count = file.read(std::span(bytes).subspan(size))) {
        size += count;
        if (size == bytes.size()) bytes.resize(2 * size + smallestMappedFile);
    }
    bytes.resize(size);
    return bytes;
}

}  // namespace

std::optional<FileVersion> FileVersion::of(const fs::path& path) { return versionIn(statusOf(path)); }

std::optional<FileVersion> versionOf(const File& file) { return versionIn(file.status()); }

void requireVersion(const File& file, const std::optional<FileVersion>& version) {
    if (versionOf(file) == version) return;
    throw Error(ErrorCode::Io, Diagnostic{"the file changed while it was being read; try again", file.path().string()});
}

InputFile::InputFile(const fs::path& path) : file_(File::openToRead(path)), version_(versionOf(file_)) {
    const std::size_t size = version_ ? version_->size : 0;
    if (size < smallestMappedFile || !mapping_.map(file_, size)) copy_ = readToEnd(file_, size);
}

void InputFile::requireUnchanged() const {
    requireVersion(file_, version_);
    if (mapping_.hasFailed())
        throw Error(ErrorCode::Io, Diagnostic{"cannot read: part of the file is lost", file_.path().string()});
}

Bytes readFile(const fs::path& path) {
    return InputFile(path).parse([](ByteView bytes) { return Bytes(bytes.begin(), bytes.end()); });
}

Bytes readStartOfFile(const fs::path& path, std::size_t size) try {
    const File file(path, File::Mode::Peek);
    Bytes start(size);
    start.resize(file.isOpen() ? file.readAt(0, start) : 0);
    return start;
} catch (const Error&) {
    return {};
}

}  // namespace osgserial
