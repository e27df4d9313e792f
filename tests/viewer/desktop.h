#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/system.h"

namespace osgserial::test {

/// Waits for as long as even a very busy machine could need. Returns false if the condition never held.
bool eventually(const std::function<bool()>& condition);

/// A shell command that runs in the background, and ends with this at the latest.
class BackgroundCommand {
public:
    BackgroundCommand(const TemporaryFolder& folder, const std::string& command);
    BackgroundCommand(const BackgroundCommand&) = delete;
    BackgroundCommand& operator=(const BackgroundCommand&) = delete;
    ~BackgroundCommand();

    /// Empty while it runs.
    std::optional<int> status();

private:
    pid_t process_ = 0;
    std::optional<int> status_;
};

/// An X server of the test's own, with one viewer that fills its screen.
class Desktop {
public:
    static constexpr int width = 960;
    static constexpr int height = 560;

    Desktop();

    /// Starts a program in the folder. What it says goes to the file `errors`.
    void start(const std::string& command);
    /// Starts `osgserial view` in the folder.
    void view(const std::string& arguments);
    /// The status with which the viewer ends.
    std::optional<int> exitStatus();

    /// Real input: `key ctrl+s`, `mousemove 10 10 click 1`.
    void xdotool(const std::string& commands) const;
    /// Types it, and presses Enter.
    void enter(const std::string& text) const;
    bool getsTitle(const std::string& title);
    /// On the screen, as 0xRRGGBB.
    std::uint32_t colorAt(int x, int y) const;
    /// The whole screen, row by row from the top.
    std::vector<std::uint32_t> colors() const;
    bool getsColor(std::uint32_t color, int x = width / 2, int y = height / 2);

    TemporaryFolder folder;

private:
    /// Gives up at once if the viewer has ended.
    bool comesToShow(const std::function<bool()>& condition);

    TemporaryFolder serverFolder_;
    BackgroundCommand server_;
    std::string environment_;
    std::optional<BackgroundCommand> viewer_;
};

}  // namespace osgserial::test
