#pragma once

#include <osgserial/core/registry.h>
#include <osgserial/core/versions.h>

#include <filesystem>
#include <memory>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Adds what a Registry can hold to a program that was built without it. The four steps of its life come in the order
/// below, each at most once. The first two may throw, and the plugin is then taken out again.
class Plugin {
public:
    virtual ~Plugin() = default;

    virtual std::string_view name() const = 0;

    /// Adds what the plugin offers.
    virtual void install(Registry& registry) = 0;
    /// Follows when all the plugins that are loaded together have been installed.
    virtual void initialise(const Registry& /*registry*/) {}
    /// Undoes initialise(), while every plugin is still installed.
    virtual void shutDown() noexcept {}
    /// What install() added has left the registry.
    virtual void uninstall() noexcept {}
};

/// A registry and the plugins that extend it. Load them first; then any number of threads may use registry().
/// A library stays mapped until the program ends, so the objects that it made outlive the host.
class PluginHost {
public:
    explicit PluginHost(Registry registry);
    PluginHost(const PluginHost&) = delete;
    PluginHost& operator=(const PluginHost&) = delete;
    ~PluginHost() { unloadAll(); }

    /// Loads shared libraries; one that is loaded already is passed over. If one is missing, is no plugin, was built
    /// for another version or fails, this throws Error and none of them is loaded.
    void load(const std::vector<std::filesystem::path>& libraries);
    /// Adds a plugin that is part of the program.
    void add(std::unique_ptr<Plugin> plugin);
    /// Shuts all down and then uninstalls all, the latest first.
    void unloadAll() noexcept { unloadFrom(0); }

    const Registry& registry() const { return registry_; }
    std::vector<const Plugin*> plugins() const;

private:
    struct Entry {
        std::unique_ptr<Plugin> plugin;
        std::filesystem::path library;
        std::unique_ptr<Registry> registryBefore = {};  ///< Set once it is being installed.
        bool isInstalled = false;
        bool isInitialised = false;
    };

    void start(std::vector<Entry> entries);
    void unloadFrom(std::size_t first) noexcept;

    Registry registry_;
    std::vector<Entry> entries_;
};

/// The libraries that the environment variable OSGSERIAL_PLUGIN_PATH lists between colons. A folder stands for every
/// .so file in it.
std::vector<std::filesystem::path> pluginsFromEnvironment();

/// What a plugin's entry point returns. The first two members stay the same in every version.
struct PluginEntry {
    int interfaceVersion;
    int standardLibrary;
    Plugin* (*create)();
};

/// Rises whenever a header changes so that compiled plugins no longer fit. They then only need to be built again.
constexpr int pluginInterfaceVersion = 2;

/// Tells apart the standard libraries, and their modes, that lay out std::string and std::vector differently.
constexpr int standardLibraryTag = static_cast<int>(sizeof(std::string) << 8 | sizeof(std::vector<int>));

}  // namespace osgserial
#pragma GCC visibility pop

/// Makes a shared library a plugin. Put it once, outside any namespace, after the class that derives from Plugin.
#define OSGSERIAL_PLUGIN(Class)                                                                                \
    extern "C" __attribute__((visibility("default"))) const ::osgserial::PluginEntry* osgserialPluginEntry() { \
        static constexpr ::osgserial::PluginEntry entry{::osgserial::pluginInterfaceVersion,                   \
                                                        ::osgserial::standardLibraryTag,                       \
                                                        []() -> ::osgserial::Plugin* { return new Class; }};   \
        return &entry;                                                                                         \
    }
