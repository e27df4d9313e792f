#include <osgserial/platform/unfinished_file.h>

#include <osgserial/platform/file.h>
#include <osgserial/platform/process.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>

namespace osgserial {
namespace {

// A signal handler can reach only what is global, and can take no lock.
std::array<std::atomic<const char*>, 256> unfinished;

}  // namespace

UnfinishedFile::UnfinishedFile(const std::filesystem::path& folder, const std::filesystem::path& shownPath,
                               const std::function<bool(const std::filesystem::path&)>& create) {
    for (unsigned attempt = 0;; ++attempt) {
        path_ = folder / (".osgserial-" + std::to_string(::getpid()) + "-" + std::to_string(attempt));
        if (create(path_)) break;
        if (errno != EEXIST) failOnFile(shownPath, "write");
    }
    for (std::atomic<const char*>& slot : unfinished) {
        const char* vacant = nullptr;
        if (!slot.compare_exchange_strong(vacant, path_.c_str())) continue;
        slot_ = &slot;
        return;
    }
}

UnfinishedFile::~UnfinishedFile() {
    if (!isRenamed_) ::unlink(path_.c_str());
    if (slot_ != nullptr) *slot_ = nullptr;
}

bool UnfinishedFile::renameTo(const std::filesystem::path& target) {
    isRenamed_ = std::rename(path_.c_str(), target.c_str()) == 0;
    return isRenamed_;
}

void removeUnfinishedFiles() noexcept {
    for (const std::atomic<const char*>& slot : unfinished) {
        if (const char* path = slot) ::unlink(path);
    }
}

}  // namespace osgserial
