#include <osgserial/core/error.h>
#include <osgserial/core/plugin.h>
#include <osgserial/core/text.h>
#include <osgserial/platform/shared_library.h>

#include <algorithm>
#include <cstdlib>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

[[noreturn]] void refuse(const fs::path& library, ErrorCode code, std::string reason) {
    throw Error(code, Diagnostic{std::move(reason), library.string()});
}

/// Runs a step of a plugin's life, and names the plugin in whatever it throws.
template <class Step>
void runStep(const fs::path& library, const std::string& what, const Step& step) {
    try {
        step();
    } catch (const Error& error) {
        refuse(library, error.code(), what + ": " + error.what());
    } catch (const std::exception& error) {
        refuse(library, ErrorCode::Misuse, what + ": " + error.what());
    } catch (...) {
        refuse(library, ErrorCode::Misuse, what + ": it threw something that is no std::exception");
    }
}

std::unique_ptr<Plugin> openLibrary(const fs::path& library) {
    std::error_code error;
    const fs::path file = fs::canonical(library, error);  // A bare name would make the system search for it.
    if (error) refuse(library, ErrorCode::Io, "cannot open this plugin: " + error.message());
    if (!fs::is_regular_file(file, error)) refuse(library, ErrorCode::Io, "this is no file; name the plugin's .so");
    if (SharedLibrary::isTruncated(file))
        refuse(library, ErrorCode::Truncated, "this library is cut short; copy or build it again");

    const SharedLibrary code(file, SharedLibrary::Binding::Now);
    if (!code.isLoaded()) {
        std::string_view cause = code.problem();
        if (cause.starts_with(file.string() + ": ")) cause.remove_prefix(file.string().size() + 2);
        refuse(library, ErrorCode::Unsupported,
               "not a plugin that osgserial " + std::string(libraryVersion()) + " can load: " + std::string(cause));
    }
    const auto entryPoint = code.find<const PluginEntry*()>("osgserialPluginEntry");
    if (entryPoint == nullptr) {
        refuse(library, ErrorCode::Unsupported,
               "this library is not an osgserial plugin; one of its sources needs OSGSERIAL_PLUGIN(YourPlugin)");
    }
    const PluginEntry& entry = *entryPoint();
    if (entry.interfaceVersion != pluginInterfaceVersion) {
        refuse(library, ErrorCode::Unsupported,
               "this plugin was built for interface " + std::to_string(entry.interfaceVersion) + ", but osgserial " +
                   std::string(libraryVersion()) + " has " + std::to_string(pluginInterfaceVersion) +
                   "; build it again");
    }
    if (entry.standardLibrary != standardLibraryTag) {
        refuse(library, ErrorCode::Unsupported,
               "this plugin was built with another C++ standard library, or its debug mode; build it as osgserial was");
    }
    std::unique_ptr<Plugin> plugin;
    runStep(library, "cannot create the plugin", [&] { plugin.reset(entry.create()); });
    return plugin;
}

}  // namespace

PluginHost::PluginHost(Registry registry) : registry_(std::move(registry)) {}

void PluginHost::load(const std::vector<fs::path>& libraries) {
    std::vector<Entry> opened;
    for (const fs::path& library : libraries) {
        const auto isSame = [&](const Entry& entry) {
            std::error_code error;
            return fs::equivalent(entry.library, library, error);
        };
        if (std::ranges::none_of(entries_, isSame) && std::ranges::none_of(opened, isSame))
            opened.push_back({openLibrary(library), library});
    }
    start(std::move(opened));
}

void PluginHost::add(std::unique_ptr<Plugin> plugin) {
    if (!plugin) throw Error(ErrorCode::Misuse, "cannot add a null plugin");
    std::vector<Entry> one;
    one.push_back({std::move(plugin), {}});
    start(std::move(one));
}

void PluginHost::start(std::vector<Entry> entries) {
    const std::size_t first = entries_.size();
    std::ranges::move(entries, std::back_inserter(entries_));
    const std::span<Entry> added = std::span(entries_).subspan(first);
    try {
        for (Entry& entry : added) {
            entry.registryBefore = std::make_unique<Registry>(registry_);
            runStep(entry.library, "cannot install the plugin " + inQuotes(entry.plugin->name()),
                    [&] { entry.plugin->install(registry_); });
            entry.isInstalled = true;
        }
        for (Entry& entry : added) {
            runStep(entry.library, "cannot initialise the plugin " + inQuotes(entry.plugin->name()),
                    [&] { entry.plugin->initialise(registry_); });
            entry.isInitialised = true;
        }
    } catch (...) {
        unloadFrom(first);
        throw;
    }
}

void PluginHost::unloadFrom(std::size_t first) noexcept {
    for (std::size_t i = entries_.size(); i-- > first;) {
        if (entries_[i].isInitialised) entries_[i].plugin->shutDown();
    }
    for (; entries_.size() > first; entries_.pop_back()) {
        Entry& entry = entries_.back();
        if (entry.registryBefore) registry_ = std::move(*entry.registryBefore);
        if (entry.isInstalled) entry.plugin->uninstall();
    }
}

std::vector<const Plugin*> PluginHost::plugins() const {
    std::vector<const Plugin*> all;
    all.reserve(entries_.size());
    for (const Entry& entry : entries_) all.push_back(entry.plugin.get());
    return all;
}

std::vector<fs::path> pluginsFromEnvironment() {
    const char* list = std::getenv("OSGSERIAL_PLUGIN_PATH");
    std::vector<fs::path> libraries;
    for (const std::string_view place : split(list != nullptr ? list : "", ":")) {
        std::error_code error;
        if (!fs::is_directory(place, error)) {
            libraries.emplace_back(place);
            continue;
        }
        const auto first = static_cast<std::ptrdiff_t>(libraries.size());
        for (fs::directory_iterator entry(place, error); !error && entry != fs::directory_iterator();
             entry.increment(error)) {
            if (entry->path().extension() == ".so") libraries.push_back(entry->path());
        }
        if (error) refuse(place, ErrorCode::Io, "cannot list this folder of plugins: " + error.message());
        std::sort(libraries.begin() + first, libraries.end());
    }
    return libraries;
}

}  // namespace osgserial
