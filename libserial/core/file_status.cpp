#include "file_status.h"

#include <fcntl.h>
#include <osgserial/core/text.h>
#include <sys/stat.h>
#include <sys/xattr.h>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

/// Where a file has this list, the group's bits in its mode only bound the list's entries.
constexpr const char* accessList = "system.posix_acl_access";
constexpr uid_t sameOwner = static_cast<uid_t>(-1);

std::optional<FileVersion> versionIn(const struct stat& status) {
    if (!S_ISREG(status.st_mode)) return std::nullopt;
    return FileVersion{status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
                       std::int64_t{status.st_mtim.tv_sec} * 1'000'000'000 + status.st_mtim.tv_nsec};
}

/// `get` works like getxattr(). Empty if it fails.
std::string attributeText(const auto& get) {
    std::string text(static_cast<std::size_t>(std::max<ssize_t>(get(nullptr, 0), 0)), '\0');
    if (!text.empty()) text.resize(static_cast<std::size_t>(std::max<ssize_t>(get(text.data(), text.size()), 0)));
    return text;
}

/// The list has a version of 4 bytes, and then entries of 8 whose third has the rights.
bool letsAllRead(std::string_view list) {
    for (std::size_t rights = 6; rights < list.size(); rights += 8) {
        if ((list[rights] & S_IROTH) == 0) return false;
    }
    return true;
}

void copyExtendedAttributes(const FileDescriptor& file, const fs::path& original) {
    ::fremovexattr(file.get(), accessList);  // The folder may have handed one down.
    const char* const path = original.c_str();
    const std::string names =
        attributeText([&](char* text, std::size_t size) { return ::listxattr(path, text, size); });
    for (const std::string_view name : split(names, {"\0", 1})) {
        const std::string value =
            attributeText([&](char* text, std::size_t size) { return ::getxattr(path, name.data(), text, size); });
        // The system's security modules give each new file its labels, and may refuse others.
        if (::fsetxattr(file.get(), name.data(), value.data(), value.size(), 0) != 0 && !name.starts_with("security."))
            failOnFile(original, "keep the attribute " + inQuotes(name));
    }
}

}  // namespace

Audience Audience::of(const fs::path& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0) return {};
    if ((status.st_mode & S_IRGRP) == 0) return ownerOnly();
    const std::string list =
        attributeText([&](char* text, std::size_t size) { return ::getxattr(path.c_str(), accessList, text, size); });
    if ((status.st_mode & S_IROTH) != 0 && letsAllRead(list)) return {};
    if (!list.empty()) return ownerOnly();
    return {.isEveryone = false, .group = status.st_gid};
}

Audience Audience::operator&(const Audience& other) const {
    return isEveryone ? other : other.isEveryone || other == *this ? *this : ownerOnly();
}

std::optional<FileVersion> FileVersion::of(const fs::path& path) {
    struct stat status {};
    return ::stat(path.c_str(), &status) == 0 ? versionIn(status) : std::nullopt;
}

std::optional<FileVersion> versionOf(const FileDescriptor& file) {
    struct stat status {};
    return ::fstat(file.get(), &status) == 0 ? versionIn(status) : std::nullopt;
}

void requireVersion(const FileDescriptor& file, const std::optional<FileVersion>& version, const fs::path& path) {
    if (versionOf(file) == version) return;
    throw Error(ErrorCode::Io, Diagnostic{"the file changed while it was being read; try again", path.string()});
}

void adoptAttributes(const FileDescriptor& file, const fs::path& original) {
    struct stat old {};
    struct stat fresh {};
    if (::stat(original.c_str(), &old) != 0 || ::fstat(file.get(), &fresh) != 0) return;
    if ((old.st_uid != fresh.st_uid || old.st_gid != fresh.st_gid) &&
        ::fchown(file.get(), old.st_uid, old.st_gid) != 0) {
        throw Error(ErrorCode::Io, Diagnostic{"you cannot give a new file the owner and group of this one; let its "
                                              "owner replace it, or write to another name",
                                              original.string()});
    }
    copyExtendedAttributes(file, original);
    ::fchmod(file.get(), old.st_mode & 07777);
}

mode_t modeFor(const Audience& audience, mode_t full) {
    return full & (audience.isEveryone ? 07777 : audience.group ? 07770 : 07700);
}

void restrictTo(const Audience& audience, const FileDescriptor& file, bool mayChangeGroup) {
    struct stat status {};
    if (audience.isEveryone || ::fstat(file.get(), &status) != 0) return;
    const bool isOfGroup = audience.group == status.st_gid ||
                           (audience.group && mayChangeGroup && ::fchown(file.get(), sameOwner, *audience.group) == 0);
    const bool keepsGroup = isOfGroup && ::fgetxattr(file.get(), accessList, nullptr, 0) <= 0;
    ::fchmod(file.get(), modeFor(keepsGroup ? audience : Audience::ownerOnly(), status.st_mode));
}

void makeFolder(const fs::path& folder, const Audience& audience) {
    std::error_code error;
    if (folder.empty() || fs::is_directory(folder, error)) return;
    if (!folder.has_filename() && folder.has_relative_path()) return makeFolder(folder.parent_path(), audience);
    makeFolder(folder.parent_path());
    if (::mkdir(folder.c_str(), modeFor(audience, 0777)) == 0)
        return restrictTo(audience, FileDescriptor(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)), true);
    if (errno != EEXIST || !fs::is_directory(folder, error)) failOnFile(folder, "make this folder");
}

}  // namespace osgserial
