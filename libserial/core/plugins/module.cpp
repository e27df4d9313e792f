#include <osgserial/core/error.h>
#include <osgserial/core/module.h>
#include <osgserial/core/versions.h>
#include <osgserial/platform/shared_library.h>

#include <string>

namespace osgserial {

const void* loadModuleObject(std::string_view name, std::string_view purpose) {
    const std::filesystem::path file = moduleFolder() / (std::string(name) + ".so");
    const auto failure = [&](const std::string& cause) {
        return Error(ErrorCode::Unsupported, "cannot load osgserial's " + std::string(name) +
                                                 " module, which is needed for " + std::string(purpose) + ": " + cause);
    };
    const SharedLibrary library(file);
    if (!library.isLoaded()) throw failure(library.problem());
    const auto entryPoint = library.find<const ModuleEntry*()>("osgserialModuleEntry");
    if (entryPoint == nullptr) throw failure(file.string() + " is no module");
    const ModuleEntry& entry = *entryPoint();
    if (entry.libraryVersion != libraryVersion()) throw failure(file.string() + " belongs to another version");
    return entry.object;
}

}  // namespace osgserial
