#pragma once

#include <osgserial/core/plugin.h>

#include <optional>
#include <string>
#include <vector>

namespace osgserial::cli {

/// The values of --plugin, --classes and --extension, as they were typed.
struct Extensions {
    std::vector<std::string> plugins;
    std::vector<std::string> classFiles;
    std::vector<std::string> aliases;
};

/// The standard registry, with the plugins of the environment and of the command line, the described classes and the
/// file extensions.
class ExtendedRegistry {
public:
    explicit ExtendedRegistry(const Extensions& extensions);

    const Registry& registry() const { return extended_ ? *extended_ : host_.registry(); }
    std::vector<const Plugin*> plugins() const { return host_.plugins(); }
    /// The plugins' libraries and the class descriptions.
    const std::vector<std::filesystem::path>& files() const { return files_; }

private:
    Registry& extended();
    void addClassFiles(const std::vector<std::string>& paths);

    std::vector<std::filesystem::path> files_ = pluginsFromEnvironment();
    PluginHost host_;
    std::optional<Registry> extended_;
};

}  // namespace osgserial::cli
