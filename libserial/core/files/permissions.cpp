#include "permissions.h"

#include <cerrno>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

/// Where a file has an access control list, the group's bits in its mode only bound the list's entries.
constexpr const char* accessList = "system.posix_acl_access";

bool grants(fs::perms permissions, fs::perms right) { return (permissions & right) != fs::perms::none; }

/// The list has a version of 4 bytes, and then entries of 8 whose third has the rights.
bool letsAllRead(std::string_view list) {
    for (std::size_t rights = 6; rights < list.size(); rights += 8) {
        if (!grants(static_cast<fs::perms>(list[rights]), fs::perms::others_read)) return false;
    }
    return true;
}

}  // namespace

Audience Audience::of(const fs::path& path) {
    const std::optional<FileStatus> status = statusOf(path);
    if (!status) return {};
    if (!grants(status->permissions, fs::perms::group_read)) return ownerOnly();
    const std::string list = attributeOf(path, accessList);
    if (grants(status->permissions, fs::perms::others_read) && letsAllRead(list)) return {};
    if (!list.empty()) return ownerOnly();
    return {.isEveryone = false, .group = status->group};
}

Audience Audience::operator&(const Audience& other) const {
    return isEveryone ? other : other.isEveryone || other == *this ? *this : ownerOnly();
}

void adoptAttributes(const File& file, const fs::path& original) {
    const std::optional<FileStatus> old = statusOf(original), fresh = file.status();
    if (!old || !fresh) return;
    if ((old->owner != fresh->owner || old->group != fresh->group) && !file.setOwner(old->owner, old->group)) {
        throw Error(ErrorCode::Io, Diagnostic{"you cannot give a new file the owner and group of this one; let its "
                                              "owner replace it, or write to another name",
                                              original.string()});
    }
    file.removeAttribute(accessList);  // The folder may have handed one down.
    for (const std::string& name : attributeNamesOf(original)) {
        // The system's security modules give each new file its labels, and may refuse others.
        if (!file.setAttribute(name, attributeOf(original, name)) && !name.starts_with("security."))
            failOnFile(original, "keep the attribute " + inQuotes(name));
    }
    file.setPermissions(old->permissions);
}

fs::perms permissionsFor(const Audience& audience, fs::perms full) {
    if (audience.isEveryone) return full;
    return full & ~(audience.group ? fs::perms::others_all : fs::perms::others_all | fs::perms::group_all);
}

void restrictTo(const Audience& audience, const File& file, bool mayChangeGroup) {
    const std::optional<FileStatus> status = audience.isEveryone ? std::nullopt : file.status();
    if (!status) return;
    const bool isOfGroup = audience.group == status->group ||
                           (audience.group && mayChangeGroup && file.setOwner(std::nullopt, *audience.group));
    const bool keepsGroup = isOfGroup && !file.hasAttribute(accessList);
    file.setPermissions(permissionsFor(keepsGroup ? audience : Audience::ownerOnly(), status->permissions));
}

void makeFolder(const fs::path& folder, const Audience& audience) {
    std::error_code error;
    if (folder.empty() || fs::is_directory(folder, error)) return;
    if (!folder.has_filename() && folder.has_relative_path()) return makeFolder(folder.parent_path(), audience);
    makeFolder(folder.parent_path());
    if (createFolder(folder, permissionsFor(audience, fs::perms::all)))
        return restrictTo(audience, File(folder, File::Mode::Read), true);
    if (errno != EEXIST || !fs::is_directory(folder, error)) failOnFile(folder, "make this folder");
}

}  // namespace osgserial
