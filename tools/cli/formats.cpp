#include "formats.h"

#include <osgserial/core/compressor.h>
#include <osgserial/core/encoding.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/osgserial.h>

#include <nlohmann/json.hpp>

#include "terminal.h"

namespace osgserial::cli {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const Registry& registry) {
    const auto extensionsOf = [](const auto& plugin) {
        return std::vector<std::string>(plugin.extensions().begin(), plugin.extensions().end());
    };
    Json report;
    for (const auto& encoding : registry.encodings()) {
        report["formats"].push_back({{"name", encoding->name()},
                                     {"description", encoding->description()},
                                     {"extensions", extensionsOf(*encoding)}});
    }
    for (const auto& compressor : registry.compressors()) {
        report["compressors"].push_back({{"name", compressor->name()}, {"description", compressor->description()}});
    }
    for (const auto& codec : registry.imageCodecs()) {
        report["images"].push_back({{"name", codec->name()}, {"extensions", extensionsOf(*codec)}});
    }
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

}  // namespace

void listFormats(bool asJson) {
    const Json report = describe(standardRegistry());
    if (asJson) return printResult(report.dump(2) + "\n");
    const std::string versions = std::to_string(oldestFileVersion) + " to " + std::to_string(newestFileVersion);
    printResult(section("Scenes, read and written in file versions " + versions, report.at("formats")) + "\n" +
                section("Compressors for binary", report.at("compressors")) + "\n" +
                section("Images", report.at("images")));
}

}  // namespace osgserial::cli
