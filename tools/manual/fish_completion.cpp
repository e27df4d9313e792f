#include <osgserial/core/text.h>

#include "usage.h"

namespace osgserial::manual {
namespace {

std::string fishWord(std::string_view text) { return "'" + escaped(text, "'\\") + "'"; }

std::string rule(const std::string& condition, const std::string& what, const std::string& help) {
    return "complete -c osgserial -n " + fishWord(condition) + " " + what + " -d " + fishWord(help) + "\n";
}

std::string ruleFor(const std::string& condition, const cli::Option& option) {
    std::string what = option.name.starts_with("--") ? "-l " + option.name.substr(2) : "-s " + option.name.substr(1);
    if (!option.valueName.empty()) what += takesPath(option) ? " -rF" : " -x";
    if (!option.choices.empty()) what += " -a " + fishWord(join(option.choices, " "));
    return rule(condition, what, option.help);
}

}  // namespace

std::string fishCompletion(const Usage& usage) {
    const std::string after = "__fish_seen_subcommand_from ";
    std::string beforeCommand = "not " + after;
    for (const cli::Command& command : usage.commands) beforeCommand += command.name + " ";
    beforeCommand.pop_back();

    std::string script = "# Completion of osgserial for fish.\n";
    for (const cli::Option& option : usage.leadingOptions()) script += ruleFor(beforeCommand, option);
    for (const cli::Command& command : usage.commands) {
        script += rule(beforeCommand, "-f -a " + command.name, command.summary);
        for (const cli::Option& option : usage.optionsOf(command)) script += ruleFor(after + command.name, option);
    }
    return script;
}

}  // namespace osgserial::manual
