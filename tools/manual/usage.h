#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "common/command.h"

namespace osgserial::manual {

/// All that can be typed. Its options only describe; their `set` must not be called.
struct Usage {
    std::vector<cli::Command> commands;
    std::vector<cli::Option> common;  ///< Taken before and after the name of a command.
    cli::Option version;              ///< Taken in place of a command.

    /// A command's own options and the common ones, without its arguments.
    std::vector<cli::Option> optionsOf(const cli::Command& command) const;
    /// The options before the name of a command.
    std::vector<cli::Option> leadingOptions() const;
};

Usage describeUsage();

std::string manualPage(const Usage& usage);
std::string bashCompletion(const Usage& usage);
std::string fishCompletion(const Usage& usage);
std::string zshCompletion(const Usage& usage);

/// Whether the option's value is the name of a file or a folder.
bool takesPath(const cli::Option& option);

/// The text with a backslash before each of the `special` characters.
std::string escaped(std::string_view text, std::string_view special);

/// One literal word for bash or zsh.
std::string shellWord(std::string_view text);

}  // namespace osgserial::manual
