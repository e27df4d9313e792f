#pragma once

// Results go to standard output, and everything else to standard error.

#include <osgserial/core/bytes.h>
#include <osgserial/core/encryption.h>
#include <osgserial/core/error.h>

#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

namespace osgserial::cli {

using WarningSink = std::function<void(const Warning&)>;

Bytes readStandardInput();

/// Asks at the controlling terminal, without echo. Empty if there is none.
std::optional<Secret> promptForPassword(std::string_view prompt);

/// Throws Error if the output cannot take it.
void printResult(std::string_view content);
void printError(std::string_view message);
/// The end of a message: the option that gets past an error of this kind, whatever the command. May be empty.
std::string wayOutOf(const Error& error);
void printWarning(const Warning& warning);

/// One line, with the option that gets past the failure if there is one. It names `file` unless it names another.
std::string describeFailure(const std::exception& failure, std::string_view file = {});

/// While it lives, and once a second has passed, shows the current step and the time taken. Silent unless standard
/// error is a terminal.
class Progress {
public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    static bool isShown();
    void setStep(std::string_view step);

private:
    void showUntilDone();

    std::mutex mutex_;
    std::condition_variable finished_;
    std::string step_;
    bool isDone_ = false;
    std::thread thread_;
};

}  // namespace osgserial::cli
