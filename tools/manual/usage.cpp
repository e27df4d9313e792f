#include "usage.h"

#include <algorithm>
#include <array>

#include "common/command_line.h"

namespace osgserial::manual {

std::vector<cli::Option> Usage::optionsOf(const cli::Command& command) const {
    std::vector<cli::Option> options = command.options;
    std::erase_if(options, [](const cli::Option& option) { return option.isArgument(); });
    options.insert(options.end(), common.begin(), common.end());
    return options;
}

std::vector<cli::Option> Usage::leadingOptions() const {
    std::vector<cli::Option> options = common;
    options.push_back(version);
    return options;
}

Usage describeUsage() {
    static cli::Extensions unused;
    Usage usage{cli::commandsFor("--help"), cli::commonOptions(unused), {"--version", {}, "Print the version", {}}};
    usage.common.push_back({"--help", {}, "Print the options and an example", {}});
    return usage;
}

bool takesPath(const cli::Option& option) {
    constexpr std::array<std::string_view, 6> names{"FILE", "FOLDER", "IMAGE", "LIBRARY", "OUT", "SCENE"};
    return std::ranges::count(names, option.valueName.substr(0, option.valueName.find('['))) > 0;
}

std::string escaped(std::string_view text, std::string_view special) {
    std::string result;
    for (const char c : text) {
        if (special.find(c) != std::string_view::npos) result += '\\';
        result += c;
    }
    return result;
}

std::string shellWord(std::string_view text) {
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

}  // namespace osgserial::manual
