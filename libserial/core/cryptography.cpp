#include "core/cryptography.h"

#include <dlfcn.h>
#include <osgserial/core/error.h>
#include <osgserial/core/versions.h>

#include <string>

namespace osgserial {
namespace {

/// The folder of this library's modules, wherever it has been installed.
std::filesystem::path moduleFolder() {
    static const char somethingInThisLibrary = 0;
    Dl_info library{};
    if (::dladdr(&somethingInThisLibrary, &library) == 0)
        throw Error(ErrorCode::Io, "cannot tell where libosgserial lies");
    return std::filesystem::path(library.dli_fname).parent_path() / "osgserial";
}

const Cryptography& load() {
    const std::filesystem::path file = moduleFolder() / "cipher.so";
    const auto refuse = [](const std::string& cause) {
        return Error(ErrorCode::Unsupported, "checksums and encryption need osgserial's cipher module: " + cause);
    };
    void* handle = ::dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* entry = handle != nullptr ? ::dlsym(handle, "osgserialCryptography") : nullptr;
    if (entry == nullptr) throw refuse(::dlerror());
    const Cryptography* module =
        reinterpret_cast<decltype(&osgserialCryptography)>(entry)(std::string(libraryVersion()).c_str());
    if (module == nullptr) throw refuse(file.string() + " belongs to another version");
    return *module;
}

}  // namespace

const Cryptography& Cryptography::get() {
    static const Cryptography& module = load();
    return module;
}

}  // namespace osgserial
