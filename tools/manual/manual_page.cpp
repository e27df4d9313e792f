#include <osgserial/core/versions.h>

#include <utility>

#include "common/command_line.h"
#include "usage.h"

namespace osgserial::manual {
namespace {

constexpr const char* description = R"(.SH DESCRIPTION
Input is recognised by its content, and output by its extension.
Results go to standard output, and everything else to standard error.
An output file appears whole or not at all.
)";

constexpr const char* closingSections = R"(.SH EXIT STATUS
.TP
.B 0
Success.
.TP
.B 1
The answer is no: \fBdiff\fR found a difference, or \fBcheck\fR a problem.
.TP
.B 2
Any failure.
.SH ENVIRONMENT
.TP
.B OSGSERIAL_PLUGIN_PATH
Plugins to load, between colons. A folder stands for every .so file in it.
.TP
.B OSGSERIAL_PASSWORD
The password of encrypted files. For the new one that rekey sets, OSGSERIAL_NEW_PASSWORD.
.TP
.B OSG_FILE_PATH
Folders in which to look for the files that a scene names, between colons.
)";

/// Text that roff prints as it is, also at the start of a line, and that can be pasted into a shell.
std::string literal(std::string_view text) {
    std::string result = text.starts_with('.') ? "\\&" : "";
    for (const char c : text) {
        switch (c) {
            case '\\': result += "\\e"; break;
            case '-': result += "\\-"; break;
            case '\'': result += "\\(aq"; break;
            case '\n': result += ' '; break;
            default: result += c;
        }
    }
    return result;
}

std::string bold(std::string_view text) { return "\\fB" + literal(text) + "\\fR"; }
std::string italic(std::string_view text) { return "\\fI" + literal(text) + "\\fR"; }

std::string synopsis(const cli::Command& command) {
    std::string line = bold("osgserial " + command.name) + " [" + italic("OPTION") + "]...";
    for (const cli::Option& option : command.options) {
        if (option.isArgument()) line += " " + italic(option.usage());
    }
    return line + "\n.br\n";
}

std::string entry(const cli::Option& option) {
    std::string term = option.isArgument() ? italic(option.name) : bold(option.name);
    if (!option.valueName.empty()) term += " " + (option.choices.empty() ? italic : bold)(option.valueName);
    return ".TP\n" + term + "\n" + literal(option.help) + (option.isRepeatable ? " (repeatable)\n" : "\n");
}

std::string section(const cli::Command& command) {
    std::string text = ".SS " + literal(command.name) + "\n" + literal(command.summary) + "\n";
    std::string group = cli::Option().group;
    for (const cli::Option& option : command.options) {
        if (std::exchange(group, option.group) != option.group) text += ".PP\n" + literal(group) + ":\n";
        text += entry(option);
    }
    text += command.examples.size() > 1 ? ".PP\nExamples:\n" : ".PP\nExample:\n";
    text += ".IP\n.EX\n";
    for (const std::string& example : command.examples) text += literal(example) + "\n";
    return text + ".EE\n";
}

}  // namespace

std::string manualPage(const Usage& usage) {
    std::string page = R"(.TH OSGSERIAL 1 "" "osgserial )" + std::string(libraryVersion()) + "\" \"User Commands\"\n";
    page += ".nh\n.ad l\n.SH NAME\nosgserial \\- " + literal(cli::programSummary) + "\n.SH SYNOPSIS\n";
    for (const cli::Command& command : usage.commands) page += synopsis(command);
    page += description;
    page += ".SH COMMANDS\n";
    for (const cli::Command& command : usage.commands) page += section(command);
    page += ".SH COMMON OPTIONS\n";
    for (const cli::Option& option : usage.leadingOptions()) page += entry(option);
    return page + closingSections;
}

}  // namespace osgserial::manual
