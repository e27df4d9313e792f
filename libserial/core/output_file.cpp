#include "output_file.h"

#include <fcntl.h>
#include <osgserial/core/file_lock.h>
#include <osgserial/core/sealed_folders.h>
#include <osgserial/core/sources.h>
#include <sys/stat.h>

#include "file_status.h"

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

fs::path folderOf(const fs::path& file) { return file.has_parent_path() ? file.parent_path() : "."; }

/// Some file systems have nothing to sync, and say so.
bool sync(const FileDescriptor& file) { return ::fsync(file.get()) == 0 || errno == EINVAL || errno == ENOTSUP; }

}  // namespace

OutputFile::OutputFile(const fs::path& path, FileOptions options)
    : path_(path), target_(withLinksFollowed(path)), options_(std::move(options)) {
    if (options_.sources) options_.sources->requireReplaceable(path_);
    struct stat existing {};
    replaces_ = ::stat(path.c_str(), &existing) == 0;
    if (replaces_ && (!S_ISREG(existing.st_mode) || namesOpenStream(path))) {
        file_ = FileDescriptor(::open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
        if (!file_.isOpen()) failOnFile(path_, "write");
        waiting_.emplace();
        return;
    }
    if (const Encryption source = options_.sources ? options_.sources->encryption() : Encryption();
        source && !options_.encryption)
        source.keys->folders().requireUnsealed(path_);
    if (replaces_ && ::access(path.c_str(), W_OK) != 0) failOnFile(path_, "write");
    openTemporary(modeFor(replaces_ ? Audience::ownerOnly() : audience(), options_.isExecutable ? 0777 : 0666));
}

Audience OutputFile::audience() const {
    return options_.sources ? options_.audience & options_.sources->audience(path_) : options_.audience;
}

void OutputFile::openTemporary(mode_t mode) {
#ifdef O_TMPFILE
    if (::access("/proc/self/fd", X_OK) == 0) {
        file_ = FileDescriptor(::open(folderOf(target_).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode));
        if (file_.isOpen()) return;
    }
#endif
    temporary_.emplace(createBeside(target_, path_, [&](const fs::path& name) {
        file_ = FileDescriptor(::open(name.c_str(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode));
        return file_.isOpen();
    }));
    restrictTo(audience(), file_, !replaces_);
}

fs::path OutputFile::temporaryName() const {
    return temporary_ ? temporary_->path() : fs::path("/proc/self/fd/" + std::to_string(file_.get()));
}

bool OutputFile::linkAs(const fs::path& name) const {
    return ::linkat(AT_FDCWD, temporaryName().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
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

void OutputFile::commit() {
    if (waiting_) {
        const Bytes& bytes = waiting_->bytes;
        return transferAll(bytes.size(), path_, "write", [&](std::size_t done) {
            return ::write(file_.get(), bytes.data() + done, bytes.size() - done);
        });
    }
    // Of two programs that change one file, the second now finds that it is no longer what it has read.
    const bool isChange = options_.sources && options_.sources->isOriginal(path_);
    const FileDescriptor original = isChange ? openLocked(target_, O_RDWR) : FileDescriptor();
    if (options_.sources) options_.sources->requireReplaceable(path_);

    if (replaces_) adoptAttributes(file_, path_);
    restrictTo(audience(), file_, !replaces_);
    if (options_.beforeCommit) options_.beforeCommit(temporaryName());
    const std::optional<FileVersion> written = isChange ? versionOf(file_) : std::nullopt;
    if (replaces_ || temporary_ || !linkAs(target_)) renameIntoPlace();
    if (isChange) options_.sources->allowReplacing(path_, written);
}

void OutputFile::renameIntoPlace() {
    // After a power cut, the name must not be left with a file whose bytes never reached the disk.
    const bool replaces = ::access(target_.c_str(), F_OK) == 0;
    if (replaces && !sync(file_)) failOnFile(path_, "write");
    if (!temporary_)
        temporary_.emplace(createBeside(target_, path_, [this](const fs::path& name) { return linkAs(name); }));
    if (!file_.close() || !temporary_->renameTo(target_)) failOnFile(path_, "write");
    temporary_.reset();
    if (replaces) sync(FileDescriptor(::open(folderOf(target_).c_str(), O_RDONLY | O_CLOEXEC)));
}

void writeFile(const fs::path& path, ByteView content, const FileOptions& options) {
    OutputFile file(path, options);
    options.encryption.write(content, file, path);
    file.commit();
}

void copyFile(const fs::path& source, const fs::path& target, FileOptions options) {
    if (!options.sources) options.sources = std::make_shared<Sources>();
    if (options.encryption) return writeFile(target, options.sources->read(source), options);
    options.sources->add(source);
    const FileDescriptor original(::open(source.c_str(), O_RDONLY | O_CLOEXEC));
    if (!original.isOpen()) failOnFile(source, "open");
    const std::optional<FileVersion> version = versionOf(original);
    OutputFile copy(target, std::move(options));
    Bytes buffer(std::size_t{64} << 10);
    while (const ssize_t count = ::read(original.get(), buffer.data(), buffer.size())) {
        if (count < 0 && errno != EINTR) failOnFile(source, "read");
        if (count > 0) copy.append(ByteView(buffer).first(static_cast<std::size_t>(count)));
    }
    requireVersion(original, version, source);
    copy.commit();
}

}  // namespace osgserial
