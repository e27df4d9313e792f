

#include <osgserial/core/compressor.h>
#include <osgserial/core/format.h>
#include <osgserial/core/image_codec.h>

#include <nlohmann/json.hpp>

#include "command.h"
#include "terminal.h"

namespace osgserial::cli {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const ExtendedRegistry& host) {
    const Registry& registry = host.registry();
    Json report;
    for (const auto& format : registry.formats()) {
        report["formats"].push_back({{"name", format->name()},
                                     {"description", format->description()},
                                     {"extensions", registry.extensionsOf(*format)}});
    }
    for (const auto& compressor : registry.compressors()) {
        report["compressors"].push_back({{"name", compressor->name()}, {"description", compressor->description()}});
    }
    for (const auto& codec : registry.imageCodecs()) {
        const std::vector<std::string> extensions(codec->extensions().begin(), codec->extensions().end());
        report["images"].push_back({{"name", codec->name()}, {"extensions", extensions}});
    }
    report["plugins"] = Json::array();
    for (const Plugin* plugin : host.plugins()) report["plugins"].push_back({{"name", plugin->name()}});
    report["fileVersions"] = {{"oldest", oldestFileVersion}, {"newest", newestFileVersion}};
    return report;
}

std::string section(const std::string& title, const Json& entries) {
    std::string text = title + ":\n";
    for (const Json& entry : entries) {
        std::string line = "  " + entry.at("name").get<std::string>();
        line.resize(std::max<std::size_t>(line.size() + 1, 10), ' ');
        line += entry.value("description", "");
        for (const Json& extension : entry.value("extensions", Json::array())) {
            line += (line.ends_with(' ') ? "." : " .") + extension.get<std::string>();
        }
        text += line + "\n";
    }
    return text;
}

void listFormats(const ExtendedRegistry& host, bool asJson) {
    const Json report = describe(host);
    if (asJson) return printResult(report.dump(2) + "\n");
    const std::string versions = std::to_string(oldestFileVersion) + " to " + std::to_string(newestFileVersion);
    printResult(section("Scenes, read and written in file versions " + versions, report.at("formats")) + "\n" +
                section("Compressors for binary", report.at("compressors")) + "\n" +
                section("Images", report.at("images")) +
                (host.plugins().empty() ? "" : "\n" + section("Plugins", report.at("plugins"))));
}

}  // namespace

Command formatsCommand() {
    const auto asJson = std::make_shared<bool>();
    return {"formats",
            "List the scene formats, compressors, image formats and plugins.",
            {"osgserial formats --json"},
            {flag("--json", *asJson, "Print JSON")},
            [asJson](const ExtendedRegistry& host) {
                listFormats(host, *asJson);
                return exitSuccess;
            }};
}

}  // namespace osgserial::cli
