#pragma once

#include <osgserial/core/bytes.h>

#include <filesystem>
#include <vector>

namespace osgserial {

/// The files that go beside an output. Unless keep() is called, those that it made are removed again.
class SideFiles {
public:
    explicit SideFiles(const std::filesystem::path& output) : output_(output) {}
    SideFiles(const SideFiles&) = delete;
    SideFiles& operator=(const SideFiles&) = delete;
    ~SideFiles();

    /// Does nothing if the same file is there. Throws Error if a different one is, or if `name` leaves the folder.
    void write(const std::filesystem::path& name, ByteView content);
    void keep() { made_.clear(); }

private:
    std::filesystem::path output_;
    std::vector<std::filesystem::path> made_;  ///< Files and folders, in the order made.
};

}  // namespace osgserial
