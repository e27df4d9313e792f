#pragma once

#include <atomic>
#include <filesystem>
#include <functional>

namespace osgserial {

/// A temporary file with a hidden name, `.osgserial-PROCESS-NUMBER`. Unless it has been renamed, it is removed when
/// this is destroyed, or by removeUnfinishedFiles().
class UnfinishedFile {
public:
    /// Calls `create` with names in `folder` until one is free. `create` fails as open() does, and an Error then names
    /// `shownPath`.
    UnfinishedFile(const std::filesystem::path& folder, const std::filesystem::path& shownPath,
                   const std::function<bool(const std::filesystem::path&)>& create);
    UnfinishedFile(const UnfinishedFile&) = delete;
    UnfinishedFile& operator=(const UnfinishedFile&) = delete;
    ~UnfinishedFile();

    const std::filesystem::path& path() const { return path_; }
    /// False, with errno set, if the system refuses.
    bool renameTo(const std::filesystem::path& target);

private:
    std::filesystem::path path_;
    std::atomic<const char*>* slot_ = nullptr;
    bool isRenamed_ = false;
};

}  // namespace osgserial
