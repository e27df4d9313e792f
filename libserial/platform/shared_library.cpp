#include <osgserial/platform/shared_library.h>

#include <dlfcn.h>
#include <link.h>
#include <osgserial/core/error.h>
#include <osgserial/platform/process.h>

#include <cstring>
#include <fstream>

namespace osgserial {

SharedLibrary::SharedLibrary(const std::filesystem::path& file, Binding binding)
    : handle_(::dlopen(file.c_str(), (binding == Binding::Now ? RTLD_NOW : RTLD_LAZY) | RTLD_LOCAL)),
      problem_(isLoaded() ? "" : ::dlerror()) {}

void* SharedLibrary::addressOf(const char* name) const { return isLoaded() ? ::dlsym(handle_, name) : nullptr; }

// Linkers put the table of sections last.
bool SharedLibrary::isTruncated(const std::filesystem::path& file) {
    ElfW(Ehdr) header{};
    std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(&header), sizeof header);
    if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ehsize != sizeof header) return false;
    std::error_code error;
    return header.e_shoff + std::uintmax_t{header.e_shnum} * header.e_shentsize >
           std::filesystem::file_size(file, error);
}

std::filesystem::path moduleFolder() {
    static const std::filesystem::path folder = [] {
        static const char somethingInThisLibrary = 0;
        Dl_info library{};
        if (::dladdr(&somethingInThisLibrary, &library) == 0)
            throw Error(ErrorCode::Io, "cannot tell where libosgserial lies");
        return std::filesystem::path(library.dli_fname).parent_path() / "osgserial";
    }();
    return folder;
}

}  // namespace osgserial
