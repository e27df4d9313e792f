#pragma once

#include <atomic>
#include <filesystem>

namespace osgserial {

/// The name of a temporary file. The file is removed when this goes, or by removeUnfinishedFiles(), unless it has been
/// renamed.
class UnfinishedFile {
public:
    explicit UnfinishedFile(std::filesystem::path path);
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
