// The only source that includes CLI11, which is slow to compile.

#include "command_line.h"

#include <osgserial/core/error.h>
#include <osgserial/core/text.h>
#include <osgserial/core/versions.h>

#include <CLI/CLI.hpp>
#include <sstream>

#include "convert.h"
#include "formats.h"
#include "terminal.h"

namespace osgserial::cli {
namespace {

[[noreturn]] void refuse(const std::string& message) { throw Error(ErrorCode::Misuse, message); }

/// An option that takes one of a few words.
template <class T>
CLI::Option* addChoice(CLI::App& command, const std::string& name, T& value,
                       const std::vector<std::pair<std::string, T>>& choices, const std::string& help) {
    std::vector<std::string> words;
    for (const auto& choice : choices) words.push_back(choice.first);
    const auto choose = [=, &value](const std::string& given) {
        for (const auto& choice : choices) {
            if (choice.first != given) continue;
            value = choice.second;
            return;
        }
        refuse(name + " cannot be " + inQuotes(given) + "; " + suggestChoice(given, words));
    };
    return command.add_option_function<std::string>(name, choose, help)->type_name(join(words, "|"));
}

CLI::App& addConvert(CLI::App& app, ConvertRequest& request) {
    using Images = ConvertRequest::Images;
    using Schema = ConvertRequest::Schema;
    CLI::App& command = *app.add_subcommand("convert", "Convert a scene. With no options, only the encoding changes.");
    command.footer(
        "Examples:\n"
        "  osgserial convert tile.osgb tile.osgt\n"
        "  osgserial convert scene.osgt scene.osgb --compress zlib --images embed --verify\n"
        "  osgserial convert scene.osgb - --to osgt | less");
    command.add_option("IN", request.input, "The scene, recognised by its content; - is standard input")->type_name("");
    command.add_option("OUT", request.output, "The result, in the format of its extension; - is standard output")
        ->type_name("");

    command.add_option("--to", request.format, "The format of OUT, whatever its name")->type_name("osgb|osgt|osgx");
    command.add_option("--compress", request.compressor, "The compressor of a binary (default: as IN had)")
        ->type_name("none|zlib");
    command.add_flag("--in-place", request.inPlace, "Replace IN; OUT may then be left out");
    command.add_flag("--verify", request.verify, "Read the result back and compare it with IN before keeping it");
    command.add_option("--target-version", request.targetVersion, "Write for this file version (130) or release (3.4)")
        ->type_name("N");
    command.add_flag("--allow-loss", request.allowLoss, "Leave out what the target version has no place for");
    command.add_flag("--drop-unknown", request.dropUnknown,
                     "Remove unknown classes, with their children, and unknown fields");

    const std::string images = "Images and other files";
    addChoice(command, "--images", request.images,
              {{"keep", Images::Keep}, {"embed", Images::Embed}, {"external", Images::External}},
              "Where images go (default: keep)")
        ->group(images);
    command
        .add_flag("--copy-assets", request.copyAssets, "Copy the images and fonts that the scene names to beside OUT")
        ->group(images);
    command
        .add_flag("--allow-outside", request.allowOutside,
                  "Embed or copy files from outside IN's folder and OSG_FILE_PATH")
        ->group(images);

    const std::string schemas = "Schemas and custom domains";
    addChoice(command, "--schema", request.schema,
              {{"keep", Schema::Keep}, {"embed", Schema::Embed}, {"none", Schema::None}},
              "Whether a binary lists its fields (default: keep)")
        ->group(schemas);
    command.add_option("--read-schema", request.inputSchemaFile, "The schema file that IN was written under")
        ->type_name("FILE")
        ->group(schemas);
    command.add_option("--write-schema", request.outputSchemaFile, "Also write a schema file that describes OUT")
        ->type_name("FILE")
        ->group(schemas);
    command.add_option("--domain", request.domains, "The version of a custom domain that IN does not list")
        ->type_name("NAME:VERSION")
        ->allow_extra_args(false)
        ->group(schemas);
    return command;
}

CLI::App& addFormats(CLI::App& app, bool& asJson) {
    CLI::App& command = *app.add_subcommand("formats", "List the scene formats, compressors and image formats.");
    command.footer("Example:\n  osgserial formats --json");
    command.add_flag("--json", asJson, "Print JSON");
    return command;
}

std::vector<std::string> commandsOf(CLI::App& app) {
    std::vector<std::string> names;
    for (const CLI::App* command : app.get_subcommands([](CLI::App*) { return true; }))
        names.push_back(command->get_name());
    return names;
}

/// CLI11 would only list the words that it does not know. This names the first, and what it may have meant.
void refuseUnknownWords(CLI::App& command) {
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
        const std::string name = word.substr(0, word.find('='));
        const std::string nearest = nearestMatch(name, options);
        refuse("unknown option " + inQuotes(name) + "; " + (nearest.empty() ? help : "did you mean " + nearest + "?"));
    }
    if (command.get_parent() != nullptr) refuse(inQuotes(word) + " is one argument too many; " + help);
    refuse("unknown command " + inQuotes(word) + "; " + suggestChoice(word, commandsOf(command)));
}

}  // namespace

int runCommandLine(int argc, const char* const* argv) {
    CLI::App app("Reads and writes OpenSceneGraph scenes (.osgb, .osgt, .osgx), and loses nothing.", "osgserial");
    app.set_version_flag("--version", "osgserial " + std::string(libraryVersion()));
    app.allow_extras()->require_subcommand(0, 1);
    app.get_formatter()->column_width(34);

    ConvertRequest request;
    bool asJson = false;
    const CLI::App& convertCommand = addConvert(app, request);
    const CLI::App& formatsCommand = addFormats(app, asJson);
    app.footer(
        "Example:\n  osgserial convert tile.osgb tile.osgt\n\nThe exit status is 0 for success and 2 for any failure.");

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
    for (CLI::App* command : app.get_subcommands()) refuseUnknownWords(*command);

    if (convertCommand.parsed()) {
        convert(request);
    } else if (formatsCommand.parsed()) {
        listFormats(asJson);
    } else {
        refuse("name a command (" + join(commandsOf(app), ", ") + "), or see osgserial --help");
    }
    return exitSuccess;
}

}  // namespace osgserial::cli
