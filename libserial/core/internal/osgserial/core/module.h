#pragma once

// Parts of osgserial that need heavy libraries are modules, so that only those who use them wait for them to load.
// A module offers one object behind an interface that it shares with its users:
//
//     OSGSERIAL_MODULE(Cryptography, OpenSsl)                                       // in the module
//     static const auto& module = loadModule<Cryptography>("cipher", "encryption"); // where it is needed

#include <osgserial/platform/process.h>

#include <string_view>

#pragma GCC visibility push(default)
namespace osgserial {

struct ModuleEntry {
    const char* libraryVersion;
    const void* object;
};

const void* loadModuleObject(std::string_view name, std::string_view purpose);

/// Loads NAME.so from the folder beside the library, for good. `purpose` is what the Error says cannot be done if that
/// fails. The name never comes from a file.
template <class Interface>
const Interface& loadModule(std::string_view name, std::string_view purpose) {
    return *static_cast<const Interface*>(loadModuleObject(name, purpose));
}

}  // namespace osgserial
#pragma GCC visibility pop

/// Goes once in each module, outside any namespace.
#define OSGSERIAL_MODULE(Interface, Implementation)                                                             \
    extern "C" __attribute__((visibility("default"))) const ::osgserial::ModuleEntry* osgserialModuleEntry() {  \
        static const Implementation object{};                                                                   \
        static const ::osgserial::ModuleEntry entry{OSGSERIAL_VERSION, static_cast<const Interface*>(&object)}; \
        return &entry;                                                                                          \
    }
