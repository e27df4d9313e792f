#include "scene_input.h"

#include <osgserial/core/files.h>

#include <algorithm>

#include "terminal.h"

namespace osgserial::cli {
namespace {

Schema readSchema(const std::string& path) {
    try {
        return Schema::parse(asText(readFile(path)));
    } catch (const Error& error) {
        throw error.inFile(path);
    }
}

}  // namespace

std::vector<Option> SceneInput::options() {
    return {
        option("--read-schema", "FILE", schemaFile, "The schema file that the input was written under"),
        repeatable("--domain", "NAME:VERSION", domains, "The version of a custom domain that the input does not list")};
}

Document SceneInput::read(const Registry& registry, const std::string& path,
                          std::function<void(const Warning&)> onWarning) const {
    ReadOptions settings{.dropUnknown = dropUnknown, .onWarning = std::move(onWarning)};
    std::ranges::transform(domains, std::back_inserter(settings.domains), parseDomain);
    if (!schemaFile.empty()) settings.schema = readSchema(schemaFile);
    if (path != pipeName) return readDocument(registry, path, settings);
    return readDocument(registry, {readStandardInput(), inputName(path)}, settings);
}

std::string inputName(const std::string& path) { return path == pipeName ? "standard input" : path; }

Domain parseDomain(const std::string& text) {
    const std::size_t colon = text.rfind(':');
    const std::optional<int> version = colon == std::string::npos ? std::nullopt : wholeNumber(text.substr(colon + 1));
    if (!version || colon == 0)
        refuse("a domain cannot be " + inQuotes(text) + "; give NAME:VERSION, such as harbor:2");
    return {text.substr(0, colon), *version};
}

}  // namespace osgserial::cli
