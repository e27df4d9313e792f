#pragma once

#include <osgserial/core/bytes.h>

#include <filesystem>
#include <vector>

namespace osgserial {

/// The files that go beside an output. Unless keep() is called, those that it made are removed again, except
/// from a shared folder, where another output may have come to rely on them.
class SideFiles {
public:
    SideFiles(const std::filesystem::path& output, bool sharesFolder) : output_(output), sharesFolder_(sharesFolder) {}
    SideFiles(const SideFiles&) = delete;
    SideFiles& operator=(const SideFiles&) = delete;
    ~SideFiles();

    /// Does nothing if the same file is there. Throws Error if a different one is, or if `name` leaves the folder.
    void write(const std::filesystem::path& name, ByteView content);
    void keep() { made_.clear(); }

private:
    std::filesystem::path output_;
    bool sharesFolder_;
    std::vector<std::filesystem::path> made_;  ///< Files and folders, in the order made.
};

}  // namespace osgserial
