// The only source that includes CLI11, which is slow to compile.

#include "command_line.h"

#include <osgserial/core/text.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "terminal.h"

namespace osgserial::cli {
namespace {

/// Commands check their own arguments, to say what is missing, so CLI11 would show them all as optional.
class HelpFormatter final : public CLI::Formatter {
public:
    explicit HelpFormatter(const std::vector<Command>& commands) : commands_(commands) {
        column_width(34);
        label("Positionals", "Arguments");
        label("SUBCOMMAND", "COMMAND");
    }

    std::string make_usage(const CLI::App* app, std::string name) const override {
        const auto command = std::ranges::find(commands_, app->get_name(), &Command::name);
        if (command == commands_.end()) return Formatter::make_usage(app, name);
        for (const Option& option : command->options) {
            if (option.isArgument()) name += " " + option.usage();
        }
        return "Usage: " + name + " [OPTIONS]\n";
    }

private:
    const std::vector<Command>& commands_;
};

void declare(CLI::App& parser, const Option& option) {
    CLI::Option* declared = nullptr;
    if (!option.isArgument() && option.valueName.empty()) {
        declared = parser.add_flag_callback(
            option.name, [set = option.set] { set({}); }, option.help);
    } else if (option.isRepeatable) {
        const auto setEach = [set = option.set](const std::vector<std::string>& values) {
            std::ranges::for_each(values, set);
        };
        declared = parser.add_option_function<std::vector<std::string>>(option.name, setEach, option.help)
                       ->allow_extra_args(option.isArgument());
    } else {
        declared = parser.add_option_function<std::string>(option.name, option.set, option.help);
    }
    // These are set in the order of the command line, and the others in the order of their declaration.
    declared->trigger_on_parse(option.isRepeatable && !option.isArgument());
    declared->type_name(option.valueName)->group(option.group);
}

/// Declaring all of convert's options takes a tenth of a small conversion, so only the help gets all the long ones.
bool isNeeded(const Option& option, std::span<const char* const> words) {
    return !option.name.starts_with("--") || std::ranges::any_of(words, [&](std::string_view word) {
        return word.starts_with(option.name) || word.starts_with("-h") || word.starts_with("--help");
    });
}

void declare(CLI::App& app, const Command& command, const std::vector<Option>& common,
             std::span<const char* const> words) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary)->group("Commands");
    parser.footer((command.examples.size() > 1 ? "Examples:\n  " : "Example:\n  ") + join(command.examples, "\n  "));
    for (const Option& option : command.options) {
        if (isNeeded(option, words)) declare(parser, option);
    }
    for (const Option& option : common) declare(parser, option);
}

std::vector<std::string> commandsOf(CLI::App& app) {
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands([](CLI::App*) { return true; }))
        names.push_back(command->get_name());
    return names;
}

/// CLI11 would only list the words that it does not know. This names the first, and what it may have meant.
void refuseUnknownWords(CLI::App& command, const std::vector<Option>& undeclared = {}) {
    std::vector<std::string> unknown = command.remaining();
    std::erase(unknown, "--");
    if (unknown.empty()) return;

    const std::string help =
        "see osgserial " + (command.get_parent() != nullptr ? command.get_name() + " " : "") + "--help";
    const std::string& word = unknown.front();
    if (word.starts_with('-') && word.size() > 1) {
        std::vector<std::string> options;
        for (const CLI::Option* option : command.get_options()) {
            for (const std::string& name : option->get_lnames()) options.push_back("--" + name);
        }
        for (const Option& option : undeclared) {
            if (option.name.starts_with("--")) options.push_back(option.name);
        }
        const std::string name = word.substr(0, word.find('='));
        const std::string nearest = nearestMatch(name, options);
        refuse("unknown option " + inQuotes(name) + "; " + (nearest.empty() ? help : "did you mean " + nearest + "?"));
    }
    if (command.get_parent() != nullptr) refuse(inQuotes(word) + " is one argument too many; " + help);
    refuse("unknown command " + inQuotes(word) + "; " + suggestChoice(word, commandsOf(command)));
}

}  // namespace

std::vector<Option> commonOptions(Extensions& extensions) {
    Command holder;
    holder.addGroup("Extending", {
                                     repeatable("--plugin", "LIBRARY", extensions.plugins,
                                                "Load a plugin, besides those in OSGSERIAL_PLUGIN_PATH"),
                                     repeatable("--classes", "FILE", extensions.classFiles,
                                                "Read the classes of your own that this file describes"),
                                     repeatable("--extension", "EXT=FORMAT", extensions.aliases,
                                                "Let a file extension stand for a format: vsim=osgb"),
                                 });
    return holder.options;
}

int runCommandLine(int argc, const char* const* argv, const std::vector<Command>& commands) {
    CLI::App app(programSummary, "osgserial");
    app.set_version_flag("--version", "osgserial " + std::string(libraryVersion()));
    app.allow_extras()->require_subcommand(0, 1);
    app.formatter(std::make_shared<HelpFormatter>(commands));

    Extensions extensions;
    const std::vector<Option> common = commonOptions(extensions);
    for (const Option& option : common) declare(app, option);
    for (const Command& command : commands) declare(app, command, common, {argv, argv + argc});
    app.footer(
        "Example:\n  osgserial convert tile.osgb tile.osgt\n\n"
        "The exit status is 0 for success, 1 when diff or check finds something, and 2 for any failure.");

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        std::ostringstream text;
        app.exit(helpOrVersion, text);
        printResult(text.str());
        return exitSuccess;
    } catch (const CLI::ParseError& error) {
        refuse(error.what());
    }
    refuseUnknownWords(app);
    for (const Command& command : commands) {
        if (!app.got_subcommand(command.name)) continue;
        refuseUnknownWords(*app.get_subcommand(command.name), command.options);
        if (command.handOver) command.handOver(argv);
        return command.run(ExtendedRegistry(extensions));
    }
    refuse("name a command (" + join(commandsOf(app), ", ") + "), or see osgserial --help");
}

}  // namespace osgserial::cli
