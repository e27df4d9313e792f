// Preloaded into the command. It appends the name of each call that changes the disk to the file CALL_LOG, and kills
// the process before call number KILL_AT.

#include <dlfcn.h>
#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

std::atomic<int> calls = 0;

template <class... Arguments>
auto intercept(const std::string& name, Arguments... arguments) {
    if (const char* last = std::getenv("KILL_AT"); last != nullptr && ++calls >= std::atoi(last)) std::raise(SIGKILL);
    const ssize_t result = reinterpret_cast<ssize_t (*)(Arguments...)>(::dlsym(RTLD_NEXT, name.c_str()))(arguments...);
    // Threads that want one temporary name try again, more or less often. A call that fails changes nothing.
    if (static_cast<int>(result) < 0) {
        --calls;
    } else if (const char* path = std::getenv("CALL_LOG")) {
        std::FILE* log = std::fopen(path, "a");
        std::fputs((name + "\n").c_str(), log);
        std::fclose(log);
    }
    return result;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the system's headers have reserved names.
extern "C" {

ssize_t pwrite(int file, const void* bytes, size_t size, off_t offset) {
    return intercept("pwrite", file, bytes, size, offset);
}

int fsync(int file) { return static_cast<int>(intercept("fsync", file)); }
int fdatasync(int file) { return static_cast<int>(intercept("fdatasync", file)); }
int rename(const char* from, const char* to) noexcept { return static_cast<int>(intercept("rename", from, to)); }

int linkat(int fromFolder, const char* from, int toFolder, const char* to, int flags) noexcept {
    return static_cast<int>(intercept("linkat", fromFolder, from, toFolder, to, flags));
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
