#include <fcntl.h>
#include <osgserial/core/file_descriptor.h>
#include <osgserial/core/input_file.h>

#include "file_mapping.h"
#include "file_status.h"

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

struct InputFile::State {
    std::filesystem::path path;
    FileDescriptor file;
    std::optional<FileVersion> version;  ///< Empty for a pipe or a device.
    FileMapping mapping;
    Bytes copy;
};

InputFile::InputFile(const std::filesystem::path& path) : state_(std::make_unique<State>()) {
    State& state = *state_;
    state.path = path;
    state.file = FileDescriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    if (!state.file.isOpen()) failOnFile(path, "open");
    state.version = versionOf(state.file);

    const std::size_t size = state.version ? state.version->size : 0;
    if (size < smallestMappedFile || !state.mapping.map(state.file, size))
        state.copy = readToEnd(state.file, size, path);
}

InputFile::~InputFile() = default;

ByteView InputFile::bytes() const { return state_->mapping.bytes().empty() ? state_->copy : state_->mapping.bytes(); }

void InputFile::requireUnchanged() const {
    requireVersion(state_->file, state_->version, state_->path);
    if (state_->mapping.hasFailed())
        throw Error(ErrorCode::Io, Diagnostic{"cannot read: part of the file is lost", state_->path.string()});
}

Bytes readFile(const std::filesystem::path& path) {
    return InputFile(path).parse([](ByteView bytes) { return Bytes(bytes.begin(), bytes.end()); });
}

Bytes readStartOfFile(const std::filesystem::path& path, std::size_t size) {
    const FileDescriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    Bytes start(size);
    start.resize(static_cast<std::size_t>(std::max<ssize_t>(::pread(file.get(), start.data(), size, 0), 0)));
    return start;
}

}  // namespace osgserial
