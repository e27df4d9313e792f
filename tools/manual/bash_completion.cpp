#include <osgserial/core/text.h>

#include "usage.h"

namespace osgserial::manual {
namespace {

// Bash splits --to=osgt into three words. Where nothing is offered, `-o default` lets it complete file names.
constexpr const char* opening = R"(
    local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} command='' words='' word
    if [[ $current == = ]]; then
        current=''
    elif [[ $previous == = ]]; then
        previous=${COMP_WORDS[COMP_CWORD - 2]}
    fi
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        [[ -z $command && " $commands " == *" $word "* ]] && command=$word
    done
    case $command:$previous in
)";

constexpr const char* closing = R"(    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _osgserial osgserial
)";

std::string branch(const std::string& pattern, const std::string& action) {
    return "        " + pattern + ") " + action + " ;;\n";
}

std::string offer(const std::vector<std::string>& words) { return "words=" + shellWord(join(words, " ")); }

std::string branchesOf(const std::string& command, const std::vector<cli::Option>& options) {
    std::string text;
    std::vector<std::string> names;
    for (const cli::Option& option : options) {
        names.push_back(option.name);
        if (!option.valueName.empty()) text += branch(command + ":" + option.name, offer(option.choices));
    }
    const std::string otherwise = command.empty() ? " || words=$commands" : "";
    return text + branch(command + ":*", "[[ $current == -* ]] && " + offer(names) + otherwise);
}

}  // namespace

std::string bashCompletion(const Usage& usage) {
    std::vector<std::string> commands;
    std::string branches = branchesOf("", usage.leadingOptions());
    for (const cli::Command& command : usage.commands) {
        commands.push_back(command.name);
        branches += branchesOf(command.name, usage.optionsOf(command));
    }
    return "# Completion of osgserial for bash.\n_osgserial() {\n    local commands=" + shellWord(join(commands, " ")) +
           opening + branches + closing;
}

}  // namespace osgserial::manual
