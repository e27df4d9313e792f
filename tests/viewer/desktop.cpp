#include "desktop.h"

#include <arpa/inet.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <chrono>
#include <csignal>
#include <fstream>
#include <thread>

#include "support/catch.h"

namespace osgserial::test {

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(90);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    return true;
}

BackgroundCommand::BackgroundCommand(const TemporaryFolder& folder, const std::string& command) {
    const std::string script = "cd " + shellWord(folder.path().string()) + " && exec " + command + " </dev/null";
    process_ = ::fork();
    if (process_ == 0) {
        ::prctl(PR_SET_PDEATHSIG, SIGTERM);
        ::execl("/bin/sh", "sh", "-c", script.c_str(), nullptr);
        ::_exit(127);
    }
    REQUIRE(process_ > 0);
}

BackgroundCommand::~BackgroundCommand() {
    if (status()) return;
    ::kill(process_, SIGTERM);
    ::waitpid(process_, nullptr, 0);
}

std::optional<int> BackgroundCommand::status() {
    int raw = 0;
    if (!status_ && ::waitpid(process_, &raw, WNOHANG) == process_)
        status_ = WIFEXITED(raw) ? WEXITSTATUS(raw) : 128 + WTERMSIG(raw);
    return status_;
}

// With -r, a key does not repeat, however late its release comes.
Desktop::Desktop()
    : server_(serverFolder_, "Xvfb -displayfd 1 -nolisten tcp -noreset -r -fbdir . -screen 0 " + std::to_string(width) +
                                 'x' + std::to_string(height) + "x24 >display 2>log") {
    const auto isReady = [&] {
        return std::filesystem::exists(serverFolder_ / "display") && serverFolder_.read("display").ends_with('\n');
    };
    REQUIRE(eventually([&] { return isReady() || server_.status(); }));
    INFO(serverFolder_.read("log"));
    REQUIRE(isReady());
    environment_ = "env -u WAYLAND_DISPLAY DISPLAY=:" + std::to_string(std::stoi(serverFolder_.read("display"))) + ' ';
}

void Desktop::start(const std::string& command) { viewer_.emplace(folder, environment_ + command + " 2>errors"); }

void Desktop::view(const std::string& arguments) {
    std::string command = run(folder, "command -v osgserial").out;
    command.pop_back();
    start(shellWord(command) + " view " + arguments);
}

std::optional<int> Desktop::exitStatus() {
    eventually([&] { return viewer_->status().has_value(); });
    return viewer_->status();
}

void Desktop::xdotool(const std::string& commands) const {
    const Outcome outcome = run(folder, environment_ + "xdotool " + commands);
    INFO(commands + ": " + outcome.err);
    REQUIRE(outcome.status == 0);
}

void Desktop::enter(const std::string& text) const {
    xdotool("type " + shellWord(text));
    xdotool("key Return");
}

bool Desktop::comesToShow(const std::function<bool()>& condition) {
    return eventually([&] { return viewer_->status() || condition(); }) && !viewer_->status();
}

bool Desktop::getsTitle(const std::string& title) {
    std::string seen;
    const bool hasIt = comesToShow([&] {
        seen = run(folder, environment_ + "xdotool search --onlyvisible --class osgserial getwindowname").out;
        return seen == title + " - osgserial\n";
    });
    if (!hasIt) WARN("the title is " + seen + folder.read("errors"));
    return hasIt;
}

// The server keeps its screen in an XWD file: a header of big-endian numbers, a table of colours, and the pixels.
std::vector<std::uint32_t> Desktop::colors() const {
    std::ifstream screen(serverFolder_ / "Xvfb_screen0", std::ios::binary);
    std::array<std::uint32_t, 20> header{};
    screen.read(reinterpret_cast<char*>(header.data()), sizeof header);
    screen.seekg(std::streamoff{ntohl(header[0])} + std::streamoff{ntohl(header[19])} * 12);
    std::vector<std::uint32_t> pixels(std::size_t{width} * height);
    screen.read(reinterpret_cast<char*>(pixels.data()), std::streamsize{4} * width * height);
    for (std::uint32_t& pixel : pixels) pixel &= 0xFFFFFF;
    return pixels;
}

std::uint32_t Desktop::colorAt(int x, int y) const {
    const int index = y * width + x;
    return colors().at(static_cast<std::size_t>(index));
}

bool Desktop::getsColor(std::uint32_t color, int x, int y) {
    const bool hasIt = comesToShow([&] { return colorAt(x, y) == color; });
    if (!hasIt) WARN("the colour is " << std::hex << colorAt(x, y));
    return hasIt;
}

}  // namespace osgserial::test
