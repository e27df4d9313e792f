#pragma once

#include <osgserial/core/files.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace osgserial::viewer {

/// Notices when files change. It asks the file system each time, which also works over a network and when a file is
/// replaced by another.
class FileWatch {
public:
    /// From the state that the file has now.
    void watch(const std::string& path);
    void forget(const std::string& path) { files_.erase(path); }

    /// A changed file is reported once, when two calls in a row find it the same, since its writer may not be done. A
    /// file that is gone is not reported until it is back.
    std::vector<std::string> changedFiles();

private:
    struct History {
        std::optional<FileVersion> reported;
        std::optional<FileVersion> latest;
    };

    std::map<std::string, History> files_;
};

}  // namespace osgserial::viewer
