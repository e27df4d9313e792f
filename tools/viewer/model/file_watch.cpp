#include "viewer/model/file_watch.h"

#include <sys/stat.h>

#include <utility>

namespace osgserial::viewer {

FileWatch::Stamp FileWatch::stampOf(const std::string& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return {};
    return {status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

void FileWatch::watch(const std::string& path) {
    const Stamp now = stampOf(path);
    files_[path] = {now, now};
}

std::vector<std::string> FileWatch::changedFiles() {
    std::vector<std::string> changed;
    for (auto& [path, history] : files_) {
        const Stamp now = stampOf(path);
        const bool hasSettled = std::exchange(history.latest, now) == now && now != Stamp();
        if (hasSettled && std::exchange(history.reported, now) != now) changed.push_back(path);
    }
    return changed;
}

}  // namespace osgserial::viewer
