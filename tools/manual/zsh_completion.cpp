#include <osgserial/core/text.h>

#include "usage.h"

namespace osgserial::manual {
namespace {

/// What zsh offers for the value of an option, or for an argument.
std::string action(const cli::Option& option) {
    if (!option.choices.empty()) return "(" + join(option.choices, " ") + ")";
    return option.isArgument() || takesPath(option) ? "_files" : " ";
}

/// One argument of _arguments, on a line of its own.
std::string specification(const cli::Option& option, const std::string& indent) {
    std::string text = option.isRepeatable ? "*" : "";
    const std::string value = option.isArgument() ? option.name : option.valueName;
    if (!option.isArgument()) text += option.name + (value.empty() ? "[" : "=[") + escaped(option.help, "[]\\") + "]";
    if (!value.empty()) text += ":" + escaped(value, ":") + ":" + action(option);
    return " \\\n" + indent + shellWord(text);
}

std::string branchOf(const cli::Command& command, const Usage& usage) {
    const std::string indent(8, ' ');
    std::string text = "    " + command.name + ") _arguments -S";
    for (const cli::Option& option : command.options) text += specification(option, indent);
    for (const cli::Option& option : usage.common) text += specification(option, indent);
    return text + " ;;\n";
}

}  // namespace

std::string zshCompletion(const Usage& usage) {
    std::string script = "#compdef osgserial\nlocal curcontext=$curcontext state line\nlocal -a commands=(\n";
    for (const cli::Command& command : usage.commands)
        script += "    " + shellWord(command.name + ":" + command.summary) + "\n";

    script += ")\n_arguments -C";
    for (const cli::Option& option : usage.leadingOptions()) script += specification(option, "    ");
    script += " \\\n    ':command:{_describe command commands}' '*:: :->arguments' && return\n";

    script += "[[ $state == arguments ]] || return\ncase $words[1] in\n";
    for (const cli::Command& command : usage.commands) script += branchOf(command, usage);
    return script + "esac\n";
}

}  // namespace osgserial::manual
