#include <osgserial/platform/child_process.h>

#include <fcntl.h>
#include <osgserial/core/error.h>
#include <osgserial/platform/process.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <fstream>

namespace osgserial {
namespace {

std::uint64_t addressSpaceInUse() {
    std::uint64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    return pages * static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE));
}

void setLimit(int resource, std::uint64_t amount) {
    const rlimit limit{amount, amount};
    ::setrlimit(resource, &limit);
}

/// An exception must end the child here, and not unwind into its copy of the parent's work.
[[noreturn]] void runAsChild(std::uint64_t bytes, std::uint64_t seconds, const std::function<int()>& run) noexcept {
    ::dup2(::open("/dev/null", O_WRONLY), STDERR_FILENO);
    // A crash here is not the program's, whose handlers must not run.
    for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL}) std::signal(signal, SIG_DFL);
    setLimit(RLIMIT_CORE, 0);
    setLimit(RLIMIT_AS, bytes);
    setLimit(RLIMIT_CPU, seconds);
    ::_exit(run());
}

}  // namespace

ChildProcess::ChildProcess(const Budget& budget, const std::function<int()>& run) {
    const std::uint64_t bytes = addressSpaceInUse() + budget.extraBytes;
    id_ = ::fork();
    if (id_ == 0) runAsChild(bytes, budget.processorSeconds, run);
    if (id_ < 0) throw Error(ErrorCode::Io, "cannot start a process: " + std::generic_category().message(errno));
}

std::optional<int> ChildProcess::wait() const {
    int status = 0;
    while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFEXITED(status) ? std::optional(WEXITSTATUS(status)) : std::nullopt;
}

std::error_code replaceProcess(const std::filesystem::path& program, const char* const* argv) {
    ::execv(program.c_str(), const_cast<char* const*>(argv));
    return {errno, std::generic_category()};
}

}  // namespace osgserial
