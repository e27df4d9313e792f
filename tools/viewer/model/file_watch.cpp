#include "viewer/model/file_watch.h"

#include <utility>

namespace osgserial::viewer {

void FileWatch::watch(const std::string& path) {
    const std::optional<FileVersion> now = FileVersion::of(path);
    files_[path] = {now, now};
}

std::vector<std::string> FileWatch::changedFiles() {
    std::vector<std::string> changed;
    for (auto& [path, history] : files_) {
        const std::optional<FileVersion> now = FileVersion::of(path);
        const bool hasSettled = std::exchange(history.latest, now) == now && now.has_value();
        if (hasSettled && std::exchange(history.reported, now) != now) changed.push_back(path);
    }
    return changed;
}

}  // namespace osgserial::viewer
