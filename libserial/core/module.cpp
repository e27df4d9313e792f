#include <dlfcn.h>
#include <osgserial/core/error.h>
#include <osgserial/core/module.h>
#include <osgserial/core/versions.h>

#include <string>

namespace osgserial {

std::filesystem::path moduleFolder() {
    static const char somethingInThisLibrary = 0;
    Dl_info library{};
    if (::dladdr(&somethingInThisLibrary, &library) == 0)
        throw Error(ErrorCode::Io, "cannot tell where libosgserial lies");
    return std::filesystem::path(library.dli_fname).parent_path() / "osgserial";
}

const void* loadModuleObject(std::string_view name, std::string_view purpose) {
    const std::filesystem::path file = moduleFolder() / (std::string(name) + ".so");
    const auto failure = [&](const std::string& cause) {
        return Error(ErrorCode::Unsupported, "cannot load osgserial's " + std::string(name) +
                                                 " module, which is needed for " + std::string(purpose) + ": " + cause);
    };
    void* handle = ::dlopen(file.c_str(), RTLD_LAZY | RTLD_LOCAL);
    void* entryPoint = handle != nullptr ? ::dlsym(handle, "osgserialModuleEntry") : nullptr;
    if (entryPoint == nullptr) throw failure(::dlerror());
    const ModuleEntry& entry = *reinterpret_cast<const ModuleEntry* (*)()>(entryPoint)();
    if (entry.libraryVersion != libraryVersion()) throw failure(file.string() + " belongs to another version");
    return entry.object;
}

}  // namespace osgserial
