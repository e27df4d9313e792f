#include "terminal.h"

#include <osgserial/platform/process.h>

#include <osgserial/platform/process.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <new>
#include <system_error>
#include <utility>

namespace osgserial::cli {
namespace {

constexpr const char* eraseLine = "\r\x1b[K";

/// Held while a prompt waits or a message is printed, so that progress is not printed over it.
std::mutex terminalMutex;
bool showsProgress = false;

/// Holds the terminal, with no progress on its last line.
std::unique_lock<std::mutex> takeTerminal() {
    std::unique_lock lock(terminalMutex);
    if (std::exchange(showsProgress, false)) std::fputs(eraseLine, stderr);
    return lock;
}

void printMessage(std::string_view kind, std::string_view message) {
    const auto lock = takeTerminal();
    std::fprintf(stderr, "osgserial: %s%s\n", std::string(kind).c_str(), printable(message).c_str());
}

}  // namespace

std::string wayOutOf(const Error& error) {
    switch (error.code()) {
        case ErrorCode::LimitExceeded:  // Only those with a name can be raised.
            return error.diagnostic().message.find("limit \"") != std::string::npos ? "; --limit raises it" : "";
        case ErrorCode::ChecksumMismatch: return "; --ignore-checksum opens it anyway";
        case ErrorCode::NotAllowed: return "; add --allow-outside if you trust the scene";
        case ErrorCode::WouldExpose: return "; say which you want with --decrypt or --encrypt";
        default: return {};
    }
}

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

    const auto lock = takeTerminal();
    const EchoOff echoOff;
    std::fputs(std::string(prompt).c_str(), terminal.get());
    std::array<char, 4096> line{};
    const std::string_view typed = std::fgets(line.data(), line.size(), terminal.get()) != nullptr ? line.data() : "";
    Secret secret = Secret::password(typed.substr(0, typed.find('\n')));
    wipe(line.data(), line.size());
    return secret;
}

void printResult(std::string_view content) {
    const auto lock = takeTerminal();
    if (std::fwrite(content.data(), 1, content.size(), stdout) == content.size() && std::fflush(stdout) == 0) return;
    throw Error(ErrorCode::Io,
                Diagnostic{"cannot write: " + std::generic_category().message(errno), "standard output"});
}

void printError(std::string_view message) { printMessage("", message); }
void printWarning(const Warning& warning) { printMessage("warning: ", warning.toString()); }

std::string describeFailure(const std::exception& failure, std::string_view file) {
    if (const auto* error = dynamic_cast<const Error*>(&failure)) return error->inFile(file).what() + wayOutOf(*error);
    const bool lacksMemory = dynamic_cast<const std::bad_alloc*>(&failure) != nullptr;
    return Diagnostic{lacksMemory ? "out of memory" : failure.what(), std::string(file)}.toString();
}

bool Progress::isShown() {
    static const bool isShown = isTerminal(stderr);
    return isShown;
}

Progress::Progress() {
    if (isShown()) thread_ = std::thread([this] { showUntilDone(); });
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
    using namespace std::chrono_literals;
    const auto start = std::chrono::steady_clock::now();
    std::unique_lock lock(mutex_);
    for (auto pause = 1000ms; !finished_.wait_for(lock, pause, [this] { return isDone_; }); pause = 250ms) {
        const std::unique_lock terminal(terminalMutex, std::try_to_lock);
        if (!terminal) continue;
        const auto seconds = static_cast<int>((std::chrono::steady_clock::now() - start) / 1s);
        std::fprintf(stderr, "%s%s (%d s)", eraseLine, step_.c_str(), seconds);
        showsProgress = true;
    }
    takeTerminal();
}

}  // namespace osgserial::cli
