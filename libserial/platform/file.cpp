#include <osgserial/platform/file.h>

#include <dirent.h>
#include <fcntl.h>
#include <osgserial/core/error.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <system_error>
#include <utility>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

constexpr const char* openFilesFolder = "/proc/self/fd/";

/// `get` works like stat().
std::optional<FileStatus> statusFrom(const auto& get) {
    struct stat status {};
    if (get(&status) != 0) return std::nullopt;
    return FileStatus{.type = S_ISREG(status.st_mode)   ? fs::file_type::regular
                              : S_ISDIR(status.st_mode) ? fs::file_type::directory
                              : S_ISLNK(status.st_mode) ? fs::file_type::symlink
                                                        : fs::file_type::unknown,
                      .permissions = static_cast<fs::perms>(status.st_mode) & fs::perms::mask,
                      .owner = status.st_uid,
                      .group = status.st_gid,
                      .device = status.st_dev,
                      .inode = status.st_ino,
                      .size = static_cast<std::uint64_t>(status.st_size),
                      .modified = std::int64_t{status.st_mtim.tv_sec} * 1'000'000'000 + status.st_mtim.tv_nsec};
}

/// `get` works like getxattr().
std::string attributeFrom(const auto& get) {
    std::string text(static_cast<std::size_t>(std::max<ssize_t>(get(nullptr, 0), 0)), '\0');
    if (!text.empty()) text.resize(static_cast<std::size_t>(std::max<ssize_t>(get(text.data(), text.size()), 0)));
    return text;
}

/// Repeats a call that a signal has interrupted.
auto uninterrupted(const auto& call) {
    auto result = call();
    while (result < 0 && errno == EINTR) result = call();
    return result;
}

/// `transfer` works like read().
std::size_t readSome(const fs::path& path, const auto& transfer) {
    const ssize_t count = uninterrupted(transfer);
    if (count < 0) failOnFile(path, "read");
    return static_cast<std::size_t>(count);
}

/// `transfer(done)` works like write().
void writeAll(const fs::path& path, std::size_t size, const auto& transfer) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = uninterrupted([&] { return transfer(done); });
        if (count == 0) errno = EIO;
        if (count <= 0) failOnFile(path, "write");
        done += static_cast<std::size_t>(count);
    }
}

int flagsFor(File::Mode mode) {
    switch (mode) {
        case File::Mode::Read: break;
        case File::Mode::Peek: return O_RDONLY | O_NONBLOCK;
        case File::Mode::Append: return O_WRONLY | O_APPEND;
        case File::Mode::Update: return O_RDWR;
        case File::Mode::UpdateOrCreate: return O_RDWR | O_CREAT;
        case File::Mode::CreateNew: return O_RDWR | O_CREAT | O_EXCL;
        case File::Mode::CreateUnnamed: return O_RDWR | O_TMPFILE;
    }
    return O_RDONLY;
}

}  // namespace

void failOnFile(const fs::path& path, std::string_view action) {
    const std::string cause = std::generic_category().message(errno);
    throw Error(ErrorCode::Io, Diagnostic{"cannot " + std::string(action) + ": " + cause, path.string()});
}

std::optional<FileStatus> statusOf(const fs::path& path) {
    return statusFrom([&](struct stat* status) { return ::stat(path.c_str(), status); });
}

std::optional<FileStatus> linkStatusOf(const fs::path& path) {
    return statusFrom([&](struct stat* status) { return ::lstat(path.c_str(), status); });
}

bool mayAccess(const fs::path& path, Access access) {
    return ::access(path.c_str(), access == Access::Read ? R_OK : access == Access::Write ? W_OK : X_OK) == 0;
}

bool forEachNameIn(const fs::path& folder, const std::function<void(std::string_view)>& visit) {
    const std::unique_ptr<DIR, int (*)(DIR*)> listing(::opendir(folder.c_str()), ::closedir);
    if (!listing) return false;
    while (true) {
        errno = 0;
        const dirent* entry = ::readdir(listing.get());
        if (entry == nullptr) return errno == 0;
        if (const std::string_view name = entry->d_name; name != "." && name != "..") visit(name);
    }
}

bool createFolder(const fs::path& folder, fs::perms permissions) {
    return ::mkdir(folder.c_str(), static_cast<mode_t>(permissions)) == 0;
}

std::vector<std::string> attributeNamesOf(const fs::path& path) {
    const std::string list =
        attributeFrom([&](char* text, std::size_t size) { return ::listxattr(path.c_str(), text, size); });
    std::vector<std::string> names;
    for (std::size_t start = 0; start < list.size(); start += names.back().size() + 1) names.emplace_back(&list[start]);
    return names;
}

std::string attributeOf(const fs::path& path, const std::string& name) {
    return attributeFrom(
        [&](char* text, std::size_t size) { return ::getxattr(path.c_str(), name.c_str(), text, size); });
}

bool setAttribute(const fs::path& path, const std::string& name, std::string_view value) {
    return ::setxattr(path.c_str(), name.c_str(), value.data(), value.size(), 0) == 0;
}

bool removeAttribute(const fs::path& path, const std::string& name) {
    return ::removexattr(path.c_str(), name.c_str()) == 0;
}

File::File(fs::path path, Mode mode, fs::perms permissions) : path_(std::move(path)) {
    if (mode == Mode::CreateUnnamed && ::access(openFilesFolder, X_OK) != 0) return;  // It could never be named.
    descriptor_ = ::open(path_.c_str(), flagsFor(mode) | O_CLOEXEC, static_cast<mode_t>(permissions));
}

File::File(File&& other) noexcept : path_(std::move(other.path_)), descriptor_(std::exchange(other.descriptor_, -1)) {}

File& File::operator=(File&& other) noexcept {
    std::swap(path_, other.path_);
    std::swap(descriptor_, other.descriptor_);
    return *this;
}

File File::openToRead(const fs::path& path) {
    File file(path, Mode::Read);
    if (!file.isOpen()) failOnFile(path, "open");
    return file;
}

File File::openLocked(const fs::path& path, Mode mode) {
    while (true) {
        File file(path, mode);
        if (!file.isOpen()) return file;
        uninterrupted([&] { return ::flock(file.descriptor_, LOCK_EX); });
        const std::optional<FileStatus> held = file.status(), named = statusOf(path);
        if (!held || (named && named->inode == held->inode)) return file;
    }
}

bool File::close() { return !isOpen() || ::close(std::exchange(descriptor_, -1)) == 0; }

std::size_t File::read(std::span<std::uint8_t> buffer) const {
    return readSome(path_, [&] { return ::read(descriptor_, buffer.data(), buffer.size()); });
}

std::size_t File::readAt(std::uint64_t offset, std::span<std::uint8_t> buffer) const {
    return readSome(path_,
                    [&] { return ::pread(descriptor_, buffer.data(), buffer.size(), static_cast<off_t>(offset)); });
}

void File::write(ByteView bytes) const {
    writeAll(path_, bytes.size(),
             [&](std::size_t done) { return ::write(descriptor_, bytes.data() + done, bytes.size() - done); });
}

void File::writeAt(std::uint64_t offset, ByteView bytes) const {
    writeAll(path_, bytes.size(), [&](std::size_t done) {
        return ::pwrite(descriptor_, bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
    });
}

bool File::sync() const { return ::fsync(descriptor_) == 0 || errno == EINVAL || errno == ENOTSUP; }
bool File::syncData() const { return ::fdatasync(descriptor_) == 0 || errno == EINVAL || errno == ENOTSUP; }

bool File::tryLock(Lock lock) const {
    return ::flock(descriptor_, (lock == Lock::Shared ? LOCK_SH : LOCK_EX) | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

std::optional<FileStatus> File::status() const {
    return statusFrom([&](struct stat* status) { return ::fstat(descriptor_, status); });
}

bool File::setOwner(std::optional<std::uint32_t> owner, std::uint32_t group) const {
    return ::fchown(descriptor_, owner.value_or(static_cast<uid_t>(-1)), group) == 0;
}

bool File::setPermissions(fs::perms permissions) const {
    return ::fchmod(descriptor_, static_cast<mode_t>(permissions)) == 0;
}

bool File::hasAttribute(const std::string& name) const {
    return ::fgetxattr(descriptor_, name.c_str(), nullptr, 0) > 0;
}

bool File::setAttribute(const std::string& name, std::string_view value) const {
    return ::fsetxattr(descriptor_, name.c_str(), value.data(), value.size(), 0) == 0;
}

bool File::removeAttribute(const std::string& name) const { return ::fremovexattr(descriptor_, name.c_str()) == 0; }

fs::path File::pathWhileOpen() const { return openFilesFolder + std::to_string(descriptor_); }

bool File::linkAs(const fs::path& name) const {
    return ::linkat(AT_FDCWD, pathWhileOpen().c_str(), AT_FDCWD, name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

}  // namespace osgserial
