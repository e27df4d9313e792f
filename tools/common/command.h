#pragma once

// A command as data. The parser, the help, the manual page and shell completion all come from it.

#include <osgserial/core/error.h>

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "extensions.h"

namespace osgserial::cli {

constexpr int exitSuccess = 0;
constexpr int exitNo = 1;  ///< The command's question has the answer "no".
constexpr int exitFailure = 2;

struct Option {
    std::string name;       ///< `--to`, or for an argument `IN`.
    std::string valueName;  ///< Empty for a flag or an argument.
    std::string help;
    std::function<void(const std::string&)> set;
    std::vector<std::string> choices = {};  ///< For completion; `set` does the checking.
    bool isRepeatable = false;
    std::string group = "Options";
    bool isOptional = false;  ///< Of an argument.

    bool isArgument() const { return !name.starts_with('-'); }
    /// An argument as a usage line shows it: `IN`, `FILE...` or `[NAME]`.
    std::string usage() const;
};

struct Command {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;
    std::vector<Option> options;
    /// Returns the exit status, and throws Error on failure. It owns what the options set.
    std::function<int(const ExtendedRegistry&)> run;
    /// In place of `run`: becomes another program, which is given the same command line.
    std::function<void(const char* const* argv)> handOver = {};

    void addGroup(const std::string& title, std::vector<Option> more);
};

/// The command of that name alone, since declaring the others would slow each start. For any other word, every command
/// in the order of the help.
std::vector<Command> commandsFor(std::string_view firstWord);

Option argument(std::string name, std::string& value, std::string help);
Option optional(Option argument);
Option flag(std::string name, bool& value, std::string help);
Option repeatable(std::string name, std::string valueName, std::vector<std::string>& values, std::string help);

/// A value name such as `none|zlib` is offered for completion.
Option option(std::string name, std::string valueName, std::function<void(const std::string&)> set, std::string help);

template <class Text>
requires std::is_same_v<Text, std::string> || std::is_same_v<Text, std::optional<std::string>> Option
option(std::string name, std::string valueName, Text& value, std::string help) {
    return option(
        std::move(name), std::move(valueName), [&value](const std::string& given) { value = given; }, std::move(help));
}

/// One of a few words. `set` is given its position among them.
Option choiceByPosition(std::string name, const std::string& words, std::function<void(std::size_t)> set,
                        std::string help);

/// `words`, such as `keep|embed|external`, name the values of the enum in order.
template <class Enum>
Option choice(std::string name, const std::string& words, Enum& value, std::string help) {
    const auto set = [&value](std::size_t position) { value = static_cast<Enum>(position); };
    return choiceByPosition(std::move(name), words, set, std::move(help));
}

std::optional<int> wholeNumber(std::string_view text);

/// Throws the Error for a mistake on the command line.
[[noreturn]] void refuse(std::string message, std::string file = {});

}  // namespace osgserial::cli
