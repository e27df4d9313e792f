#include <osgserial/core/compressor.h>
#include <osgserial/core/format.h>
#include <osgserial/core/image_codec.h>
#include <osgserial/core/text.h>

#include "common/command.h"
#include "common/table.h"
#include "common/terminal.h"
#include "json.h"

namespace osgserial::cli {
namespace {

std::vector<std::string> extensionsOf(const ImageCodec& codec) {
    return {codec.extensions().begin(), codec.extensions().end()};
}

Json asJson(const ExtendedRegistry& host) {
    const Registry& registry = host.registry();
    const auto format = [&](const auto& each) {
        return Json::object({{"name", each->name()},
                             {"description", each->description()},
                             {"extensions", registry.extensionsOf(*each)},
                             {"canWrite", traitsOf(*each).canWrite}});
    };
    const auto compressor = [](const auto& each) {
        return Json::object({{"name", each->name()}, {"description", each->description()}});
    };
    const auto codec = [](const auto& each) {
        return Json::object({{"name", each->name()}, {"extensions", extensionsOf(*each)}});
    };
    const auto plugin = [](const Plugin* each) { return Json::object({{"name", each->name()}}); };
    return Json::object(
        {{"formats", Json::array(registry.formats(), format)},
         {"compressors", Json::array(registry.compressors(), compressor)},
         {"images", Json::array(registry.imageCodecs(), codec)},
         {"plugins", Json::array(host.plugins(), plugin)},
         {"fileVersions", Json::object({{"oldest", oldestFileVersion}, {"newest", newestFileVersion}})}});
}

std::string asPlainText(const ExtendedRegistry& host) {
    const Registry& registry = host.registry();
    const auto dotted = [](const std::vector<std::string>& extensions) {
        return extensions.empty() ? "" : "." + join(extensions, " .");
    };
    Table formats("lll");
    for (const auto& each : registry.formats()) {
        const std::string note = traitsOf(*each).canWrite ? "" : " (read only)";
        formats.add(
            {std::string(each->name()), std::string(each->description()) + note, dotted(registry.extensionsOf(*each))});
    }
    Table compressors("ll");
    for (const auto& each : registry.compressors()) {
        compressors.add({std::string(each->name()), std::string(each->description())});
    }
    Table codecs("ll");
    for (const auto& each : registry.imageCodecs())
        codecs.add({std::string(each->name()), dotted(extensionsOf(*each))});
    Table plugins("l");
    for (const Plugin* each : host.plugins()) plugins.add({std::string(each->name())});

    return "Scenes, read and written in file versions " + std::to_string(oldestFileVersion) + " to " +
           std::to_string(newestFileVersion) + ":\n" + formats.toText("  ") +
           compressors.toSection("Compressors for binary") + codecs.toSection("Images") + plugins.toSection("Plugins");
}

}  // namespace

Command formatsCommand() {
    const auto wantsJson = std::make_shared<bool>();
    return {"formats",
            "List the scene formats, compressors, image formats and plugins.",
            {"osgserial formats --json"},
            {flag("--json", *wantsJson, "Print JSON")},
            [wantsJson](const ExtendedRegistry& host) {
                printResult(*wantsJson ? asJson(host).toText() : asPlainText(host));
                return exitSuccess;
            }};
}

}  // namespace osgserial::cli
