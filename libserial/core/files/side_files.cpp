#include "side_files.h"

#include <osgserial/core/error.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/files.h>
#include <osgserial/core/sources.h>
#include <osgserial/core/writing.h>

#include <algorithm>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void refuse(const fs::path& path, std::string reason) {
    throw Error(ErrorCode::Io, Diagnostic{std::move(reason), path.string()});
}

}  // namespace

bool leavesFolder(const fs::path& name) {
    const fs::path normal = name.lexically_normal();
    return normal.empty() || normal.is_absolute() || *normal.begin() == "..";
}

fs::path addSideFile(std::vector<SideFile>& sideFiles, const fs::path& folder, fs::path name, Bytes content,
                     bool namesByContent) {
    const auto planned = [&] { return std::ranges::find(sideFiles, name, &SideFile::name); };
    std::error_code error;
    const auto isTaken = [&] {
        if (planned() != sideFiles.end()) return planned()->content != content;
        return fs::exists(folder / name, error) &&
               (!fs::is_regular_file(folder / name, error) || readFile(folder / name) != content);
    };
    if (namesByContent || isTaken()) name.replace_filename(nameWithChecksum(name.filename().string(), content));
    if (planned() == sideFiles.end()) sideFiles.push_back({name, std::move(content)});
    return name;
}

SideFiles::~SideFiles() {
    if (sharesFolder_) return;
    std::error_code ignored;
    std::for_each(made_.rbegin(), made_.rend(), [&](const fs::path& path) { fs::remove(path, ignored); });
}

bool SideFiles::holds(ByteView file, ByteView content) const try {
    // While a folder is being encrypted or decrypted in place, the file's own turn may be yet to come.
    if (isEncrypted(file) != static_cast<bool>(options_.encryption) && !sharesFolder_) return false;
    if (!isEncrypted(file)) return std::ranges::equal(file, content);
    const Encryption used =
        options_.encryption || !options_.sources ? options_.encryption : options_.sources->encryption();
    return used && std::ranges::equal(used.keys->decrypt(file), content);
} catch (const Error&) {
    return false;
}

void SideFiles::write(const fs::path& name, ByteView content) {
    const fs::path relative = name.lexically_normal();
    const fs::path path = output_.parent_path() / relative;
    if (leavesFolder(relative) || relative == output_.filename()) {
        refuse(name, "a side file must lie inside the output's folder, and be another file than the output");
    }

    paths_.push_back(path);
    std::error_code error;
    if (fs::exists(fs::symlink_status(path, error))) {
        if (fs::is_regular_file(path, error) && holds(readFile(path), content)) return;
        refuse(path, "a different file has the name of this side file; move it, or write to another folder");
    }

    fs::path folder = output_.parent_path();
    for (const fs::path& part : relative.parent_path()) {
        folder /= part;
        if (fs::is_symlink(folder, error))
            refuse(folder, "this link could lead a side file out of the output's folder");
        if (!fs::exists(folder, error)) made_.push_back(folder);
        makeFolder(folder, options_.audience);
    }
    writeFile(path, content, options_);
    made_.push_back(path);
}

}  // namespace osgserial
