#pragma once

#include <osgserial/core/plugin.h>

#include <optional>
#include <string>
#include <vector>

namespace osgserial::cli {

/// The values of --plugin and --extension, as they were typed.
struct Extensions {
    std::vector<std::string> plugins;
    std::vector<std::string> aliases;
};

/// The standard registry, with the plugins of the environment and of the command line, and the file extensions.
class ExtendedRegistry {
public:
    explicit ExtendedRegistry(const Extensions& extensions);

    const Registry& registry() const { return withAliases_ ? *withAliases_ : host_.registry(); }
    std::vector<const Plugin*> plugins() const { return host_.plugins(); }
    const std::vector<std::filesystem::path>& libraries() const { return libraries_; }

private:
    std::vector<std::filesystem::path> libraries_ = pluginsFromEnvironment();
    PluginHost host_;
    std::optional<Registry> withAliases_;
};

}  // namespace osgserial::cli
