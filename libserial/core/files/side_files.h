#pragma once

#include <osgserial/core/files.h>

#include <filesystem>
#include <vector>

namespace osgserial {

/// Whether `name`, as it is spelled, is no name of something inside the folder that it starts from.
bool leavesFolder(const std::filesystem::path& name);

/// The files that go beside an output. Unless keep() is called, those that it made are removed again, except
/// from a shared folder, where another output may have come to rely on them.
class SideFiles {
public:
    SideFiles(const std::filesystem::path& output, FileOptions options, bool sharesFolder)
        : output_(output), options_(std::move(options)), sharesFolder_(sharesFolder) {}
    SideFiles(const SideFiles&) = delete;
    SideFiles& operator=(const SideFiles&) = delete;
    ~SideFiles();

    /// Does nothing if the same file is there. Throws Error if a different one is, or if `name` leaves the folder.
    void write(const std::filesystem::path& name, ByteView content);
    void keep() { made_.clear(); }
    const std::vector<std::filesystem::path>& paths() const { return paths_; }

private:
    bool holds(ByteView file, ByteView content) const;

    std::filesystem::path output_;
    FileOptions options_;
    std::vector<std::filesystem::path> paths_;
    bool sharesFolder_;
    std::vector<std::filesystem::path> made_;  ///< Files and folders, in the order made.
};

}  // namespace osgserial
