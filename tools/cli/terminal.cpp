#include "terminal.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <system_error>

#include "interrupts.h"

namespace osgserial::cli {
namespace {

constexpr const char* eraseLine = "\r\x1b[K";

/// Held while a prompt waits, so that progress is not printed over it.
std::mutex promptMutex;

void printMessage(std::string_view kind, std::string_view message) {
    std::fprintf(stderr, "osgserial: %s%s\n", std::string(kind).c_str(), printable(message).c_str());
}

}  // namespace

Bytes readStandardInput() {
    constexpr std::size_t step = std::size_t{1} << 16;
    Bytes bytes;
    for (std::size_t count = step; count == step;) {
        const std::size_t size = bytes.size();
        bytes.resize(size + step);
        count = std::fread(bytes.data() + size, 1, step, stdin);
        bytes.resize(size + count);
    }
    if (std::ferror(stdin) == 0) return bytes;
    throw Error(ErrorCode::Io, Diagnostic{"cannot read: " + std::generic_category().message(errno), "standard input"});
}

std::optional<Secret> promptForPassword(std::string_view prompt) {
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> terminal(std::fopen("/dev/tty", "r+e"), std::fclose);
    if (!terminal) return std::nullopt;
    std::setvbuf(terminal.get(), nullptr, _IONBF, 0);  // No buffer that keeps a copy.

    const std::lock_guard lock(promptMutex);
    const EchoOff echoOff(::fileno(terminal.get()));
    std::fprintf(terminal.get(), "%s%s", eraseLine, std::string(prompt).c_str());
    std::array<char, 4096> line{};
    const std::string_view typed = std::fgets(line.data(), line.size(), terminal.get()) != nullptr ? line.data() : "";
    Secret secret = Secret::password(typed.substr(0, typed.find('\n')));
    ::explicit_bzero(line.data(), line.size());
    return secret;
}

void printResult(std::string_view content) {
    if (std::fwrite(content.data(), 1, content.size(), stdout) == content.size() && std::fflush(stdout) == 0) return;
    throw Error(ErrorCode::Io,
                Diagnostic{"cannot write: " + std::generic_category().message(errno), "standard output"});
}

void printError(std::string_view message) { printMessage("", message); }
void printWarning(const Warning& warning) { printMessage("warning: ", warning.toString()); }

Progress::Progress() {
    if (::isatty(STDERR_FILENO) != 0) thread_ = std::thread([this] { showUntilDone(); });
}

Progress::~Progress() {
    if (!thread_.joinable()) return;
    {
        const std::lock_guard lock(mutex_);
        isDone_ = true;
    }
    finished_.notify_one();
    thread_.join();
}

void Progress::setStep(std::string_view step) {
    const std::lock_guard lock(mutex_);
    step_ = printable(step);
}

void Progress::showUntilDone() {
    std::unique_lock lock(mutex_);
    int seconds = 0;
    while (!finished_.wait_for(lock, std::chrono::seconds(1), [this] { return isDone_; })) {
        if (const std::unique_lock prompt(promptMutex, std::try_to_lock); prompt) {
            std::fprintf(stderr, "%s%s (%d s)", eraseLine, step_.c_str(), ++seconds);
        }
    }
    if (seconds > 0) std::fputs(eraseLine, stderr);
}

}  // namespace osgserial::cli
