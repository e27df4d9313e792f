#pragma once

#include <osgserial/core/error.h>

#include <algorithm>
#include <functional>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "common/terminal.h"

namespace osgserial::viewer {

/// What the viewer has to say. Problems go to standard error too.
class MessageLog {
public:
    enum class Severity { Note, Warning, Failure };
    struct Message {
        Severity severity = Severity::Note;
        std::string text;
    };

    void note(const std::string& text) { latest = {Severity::Note, printable(text)}; }
    void warn(const Warning& warning) {
        // What cannot be drawn is found again whenever a file is added.
        if (std::ranges::count(problems, warning.toString(), &Message::text) > 0) return;
        cli::printWarning(warning);
        problems.push_back(latest = {Severity::Warning, warning.toString()});
    }
    void fail(const std::string& text) {
        cli::printError(text);
        problems.push_back(latest = {Severity::Failure, printable(text)});
    }

    /// From any thread. takeInPosted() makes it a warning.
    void post(const Warning& warning) {
        const std::lock_guard lock(mutex_);
        posted_.push_back(warning);
    }
    /// Returns whether there were any.
    bool takeInPosted() {
        const std::lock_guard lock(mutex_);
        for (const Warning& warning : posted_) warn(warning);
        return !std::exchange(posted_, {}).empty();
    }
    /// An Error in the work is listed, and ends nothing else.
    void attempt(const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            fail(error.what());
        }
    }

    Message latest;
    std::vector<Message> problems;

private:
    std::mutex mutex_;
    std::vector<Warning> posted_;
};

}  // namespace osgserial::viewer
