#include "core/output_file.h"

#include <fcntl.h>
#include <osgserial/core/files.h>
#include <sys/stat.h>

#include <array>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

/// Calls `transfer(done)`, which works like write(), until `size` bytes are done.
template <class Transfer>
void transferAll(std::size_t size, const fs::path& path, std::string_view action, const Transfer& transfer) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = transfer(done);
        if (count == 0) errno = EIO;
        if (count <= 0 && errno != EINTR) failOnFile(path, action);
        if (count > 0) done += static_cast<std::size_t>(count);
    }
}

/// Calls `create` with hidden names beside `target` until one is free, and returns that name.
template <class Create>
fs::path createBeside(const fs::path& target, const fs::path& shownPath, const Create& create) {
    for (unsigned attempt = 0;; ++attempt) {
        fs::path name =
            target.parent_path() / (".osgserial-" + std::to_string(::getpid()) + "-" + std::to_string(attempt));
        if (create(name)) return name;
        if (errno != EEXIST) failOnFile(shownPath, "write");
    }
}

bool namesOpenStream(const fs::path& path) {
    return path == "/dev/stdout" || path == "/dev/stderr" || path.parent_path() == "/dev/fd" ||
           path.parent_path() == "/proc/self/fd";
}

/// Also to a file that does not exist yet.
fs::path withLinksFollowed(fs::path path) {
    constexpr int mostLinks = 40;
    std::error_code error;
    for (int i = 0; i < mostLinks && fs::is_symlink(path, error); ++i)
        path = path.parent_path() / fs::read_symlink(path, error);
    return path;
}

/// A file system that refuses it keeps the time of writing, which harms no content.
void setModificationTime(const FileDescriptor& file, std::chrono::system_clock::time_point time) {
    const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
    const std::array<timespec, 2> times{
        {{0, UTIME_OMIT}, {seconds.time_since_epoch().count(), std::chrono::nanoseconds(time - seconds).count()}}};
    ::futimens(file.get(), times.data());
}

}  // namespace

OutputFile::OutputFile(const fs::path& path) : path_(path), target_(withLinksFollowed(path)) {
    struct stat existing {};
    const bool exists = ::stat(path.c_str(), &existing) == 0;
    if (exists && (!S_ISREG(existing.st_mode) || namesOpenStream(path))) {
        file_ = FileDescriptor(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
        if (!file_.isOpen()) failOnFile(path_, "write");
        waiting_.emplace();
        return;
    }
    if (exists && ::access(path.c_str(), W_OK) != 0) failOnFile(path_, "write");
    openTemporary();
    if (exists) ::fchmod(file_.get(), existing.st_mode & 0777);
}

void OutputFile::openTemporary() {
#ifdef O_TMPFILE
    if (::access("/proc/self/fd", X_OK) == 0) {
        const fs::path folder = target_.has_parent_path() ? target_.parent_path() : ".";
        file_ = FileDescriptor(::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, 0666));
        if (file_.isOpen()) return;
    }
#endif
    temporary_.emplace(createBeside(target_, path_, [&](const fs::path& name) {
        file_ = FileDescriptor(::open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666));
        return file_.isOpen();
    }));
}

bool OutputFile::linkAs(const fs::path& name) const {
    const std::string unnamed = "/proc/self/fd/" + std::to_string(file_.get());
    return ::linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void OutputFile::append(ByteView bytes) {
    if (waiting_) return waiting_->append(bytes);
    overwrite(size_, bytes);
    size_ += bytes.size();
}

void OutputFile::overwrite(std::uint64_t offset, ByteView bytes) {
    if (waiting_) return waiting_->overwrite(offset, bytes);
    transferAll(bytes.size(), path_, "write", [&](std::size_t done) {
        return ::pwrite(file_.get(), bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    });
}

Bytes OutputFile::readBack() const {
    if (waiting_) return waiting_->bytes;
    Bytes bytes(size_);
    transferAll(bytes.size(), path_, "read back", [&](std::size_t done) {
        return ::pread(file_.get(), bytes.data() + done, bytes.size() - done, static_cast<off_t>(done));
    });
    return bytes;
}

void OutputFile::commit(std::optional<std::chrono::system_clock::time_point> modificationTime) {
    if (waiting_) {
        const Bytes& bytes = waiting_->bytes;
        return transferAll(bytes.size(), path_, "write", [&](std::size_t done) {
            return ::write(file_.get(), bytes.data() + done, bytes.size() - done);
        });
    }
    if (modificationTime) setModificationTime(file_, *modificationTime);
    if (!temporary_) {
        if (linkAs(target_)) return;  // Nothing had to be replaced.
        temporary_.emplace(createBeside(target_, path_, [this](const fs::path& name) { return linkAs(name); }));
    }
    if (!file_.close() || !temporary_->renameTo(target_)) failOnFile(path_, "write");
    temporary_.reset();
}

void writeFile(const fs::path& path, ByteView content) {
    OutputFile file(path);
    file.append(content);
    file.commit();
}

void copyFile(const fs::path& source, const fs::path& target, std::chrono::system_clock::time_point modificationTime) {
    const FileDescriptor original(::open(source.c_str(), O_RDONLY | O_CLOEXEC));
    if (!original.isOpen()) failOnFile(source, "open");
    OutputFile copy(target);
    Bytes buffer(std::size_t{64} << 10);
    while (const ssize_t count = ::read(original.get(), buffer.data(), buffer.size())) {
        if (count < 0 && errno != EINTR) failOnFile(source, "read");
        if (count > 0) copy.append(ByteView(buffer).first(static_cast<std::size_t>(count)));
    }
    copy.commit(modificationTime);
}

}  // namespace osgserial
