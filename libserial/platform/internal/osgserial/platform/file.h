#pragma once

// What std::filesystem and iostreams lack. A call that returns false, or nothing, leaves the cause in errno.

#include <osgserial/core/bytes.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Throws the Error for the system call that has just failed: `PATH: cannot ACTION: Permission denied`.
[[noreturn]] void failOnFile(const std::filesystem::path& path, std::string_view action);

struct FileStatus {
    std::filesystem::file_type type{};  ///< Regular, directory, symlink or unknown.
    std::filesystem::perms permissions{};
    std::uint32_t owner = 0;
    std::uint32_t group = 0;
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::int64_t modified = 0;  ///< Nanoseconds since 1970.

    bool isRegular() const { return type == std::filesystem::file_type::regular; }
};

std::optional<FileStatus> statusOf(const std::filesystem::path& path);
/// The same without following a symbolic link.
std::optional<FileStatus> linkStatusOf(const std::filesystem::path& path);

enum class Access { Read, Write, Execute };
bool mayAccess(const std::filesystem::path& path, Access access);

/// Visits the names in a folder, but for . and .., in no order. Much faster than a directory_iterator.
bool forEachNameIn(const std::filesystem::path& folder, const std::function<void(std::string_view)>& visit);

bool createFolder(const std::filesystem::path& folder, std::filesystem::perms permissions);

// Extended attributes. One that is not there, or cannot be read, is empty.
std::vector<std::string> attributeNamesOf(const std::filesystem::path& path);
std::string attributeOf(const std::filesystem::path& path, const std::string& name);
bool setAttribute(const std::filesystem::path& path, const std::string& name, std::string_view value);
bool removeAttribute(const std::filesystem::path& path, const std::string& name);

/// An open file or folder, with no buffer. Child processes do not inherit it.
class File {
public:
    enum class Mode {
        Read,
        Peek,  ///< Read, without waiting for the other end of a pipe.
        Append,
        Update,  ///< Read and write, as are all that follow.
        UpdateOrCreate,
        CreateNew,
        CreateUnnamed,  ///< In the folder that the path names. Not every file system can.
    };
    enum class Lock { Shared, Exclusive };

    File() = default;
    /// Is not open if that fails. `permissions` are for a new file, before the umask.
    File(std::filesystem::path path, Mode mode, std::filesystem::perms permissions = std::filesystem::perms{0666});
    File(File&& other) noexcept;
    File& operator=(File&& other) noexcept;
    ~File() { close(); }

    /// Throws Error.
    static File openToRead(const std::filesystem::path& path);
    /// Waits for an exclusive lock. The result is the file that then has this name, even if the last holder has
    /// replaced it. A file system without locks does not wait.
    static File openLocked(const std::filesystem::path& path, Mode mode);

    bool isOpen() const { return descriptor_ >= 0; }
    const std::filesystem::path& path() const { return path_; }
    /// Has errors name this path, for a temporary file that stands for it.
    void reportAs(std::filesystem::path path) { path_ = std::move(path); }
    /// False if the system reports a failed write only now.
    bool close();

    // These throw Error. The two that read return the number of bytes, which is 0 only at the end.
    std::size_t read(std::span<std::uint8_t> buffer) const;
    std::size_t readAt(std::uint64_t offset, std::span<std::uint8_t> buffer) const;
    void write(ByteView bytes) const;
    void writeAt(std::uint64_t offset, ByteView bytes) const;

    /// Waits until all is on the disk. Succeeds on a file system that has nothing to sync.
    bool sync() const;
    /// The same for the content alone.
    bool syncData() const;
    /// False only if another holds a lock that is in the way. Closing unlocks.
    bool tryLock(Lock lock) const;

    std::optional<FileStatus> status() const;
    /// Without an owner, changes only the group.
    bool setOwner(std::optional<std::uint32_t> owner, std::uint32_t group) const;
    bool setPermissions(std::filesystem::perms permissions) const;
    bool hasAttribute(const std::string& name) const;
    bool setAttribute(const std::string& name, std::string_view value) const;
    bool removeAttribute(const std::string& name) const;

    /// A path that leads to an unnamed file while it is open.
    std::filesystem::path pathWhileOpen() const;
    /// Gives an unnamed file a name, which must be free.
    bool linkAs(const std::filesystem::path& name) const;

private:
    friend class FileMapping;

    std::filesystem::path path_;
    int descriptor_ = -1;
};

}  // namespace osgserial
#pragma GCC visibility pop
