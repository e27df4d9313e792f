// A plugin with the fault that the environment variable FAULT names.

#include <osgserial/core/plugin.h>

#include <cstdlib>
#include <stdexcept>

namespace {

bool has(std::string_view fault) {
    const char* chosen = std::getenv("FAULT");
    return chosen != nullptr && fault == chosen;
}

struct FaultyPlugin : osgserial::Plugin {
    FaultyPlugin() {
        if (has("create")) throw std::runtime_error("no licence");
    }
    std::string_view name() const override { return "faulty"; }
    void install(osgserial::Registry& registry) override {
        if (has("install")) registry.addExtension("osgt", "osgb");
        if (has("throw")) throw 1;
    }
    void initialise(const osgserial::Registry& registry) override {
        if (has("needs-harbor") && registry.findClass("harbor::Buoy") == nullptr) throw std::runtime_error("no harbor");
    }
};

}  // namespace

extern "C" const osgserial::PluginEntry* osgserialPluginEntry() {
    static const osgserial::PluginEntry entry{osgserial::pluginInterfaceVersion + (has("interface") ? 1 : 0),
                                              osgserial::standardLibraryTag + (has("library") ? 1 : 0),
                                              []() -> osgserial::Plugin* { return new FaultyPlugin; }};
    return &entry;
}
