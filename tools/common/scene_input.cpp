#include "scene_input.h"

#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/survey.h>
#include <osgserial/core/files.h>
#include <osgserial/core/text.h>
#include <osgserial/platform/worker_pool.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "number_options.h"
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

/// The text itself, or that of the file that it names, such as a .prj.
std::string referenceSystemOf(const std::string& given) {
    std::error_code error;
    std::string text = std::filesystem::is_regular_file(given, error) ? std::string(asText(readFile(given))) : given;
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(byteOrderMark)) text.erase(0, byteOrderMark.size());
    text.erase(text.find_last_not_of(" \t\r\n") + 1);
    if (text.empty()) refuseValue("--srs", given, "a reference system, such as EPSG:32633");
    return text;
}

void setLimit(Limits& limits, std::string_view text) {
    const std::string_view name = text.substr(0, text.find('='));
    const std::optional<std::uint64_t> amount = name == text ? std::nullopt : parseAmount(text.substr(name.size() + 1));
    if (!amount)
        refuse("--limit cannot be " + inQuotes(text) + "; give NAME=AMOUNT, such as depth=5000 or inflated=8G");
    if (name == "depth") {
        limits.maxDepth = static_cast<unsigned>(std::min<std::uint64_t>(*amount, std::numeric_limits<int>::max()));
    } else if (name == "inflated") {
        limits.maxInflatedBytes = *amount;
        limits.maxInflationRatio = 0;
    } else if (name == "image") {
        limits.maxImageBytes = *amount;
    } else if (name == "key-memory") {
        limits.maxKeyDerivationBytes = *amount;
    } else if (name == "instances") {
        limits.maxInstances = *amount;
    } else if (name == "triangles") {
        limits.maxTriangles = *amount;
    } else {
        refuse("no limit is called " + inQuotes(name) + "; " +
               suggestChoice(name, {"depth", "inflated", "image", "key-memory", "instances", "triangles"}));
    }
}

}  // namespace

std::vector<Option> SceneInput::options() {
    std::vector<Option> all = secret.options();
    all.push_back(flag("--ignore-checksum", ignoreChecksum, "Open a file that was edited after its checksum was made"));
    all.push_back(
        flag("--allow-outside", allowOutside, "Take in files from outside the input's folder and OSG_FILE_PATH"));
    const auto setNames = [this](const std::string& charset) { names = NameEncoding(charset, printWarning); };
    all.push_back(option("--names", "ENCODING", setNames, "How the input spells names, such as gbk (default: UTF-8)"));
    all.push_back(limitOption());
    all.push_back(option("--read-schema", "FILE", schemaFile, "The schema file that the input was written under"));
    all.push_back(
        repeatable("--domain", "NAME:VERSION", domains, "The version of a custom domain that the input does not list"));

    return all;
}

Option SceneInput::limitOption() {
    const auto set = [this](const std::string& text) { setLimit(limits, text); };
    Option limit = option("--limit", "NAME=AMOUNT", set,
                          "Change a limit: depth, inflated, image, key-memory, instances or triangles");
    limit.isRepeatable = true;
    return limit;
}

std::vector<Option> SceneInput::placeOptions() {
    const auto setSystem = [this](const std::string& text) { place.system = referenceSystemOf(text); };
    const auto setOrigin = [this](const std::string& text) {
        NumberList list(text);
        if (list.shape != "n,n" && list.shape != "n,n,n")
            refuseValue("--origin", text, "easting, northing and height, such as 500000,3400000,0");
        list.numbers.resize(3);
        place.origin = list.vectorAt(0);
    };
    const auto takeOffset = [this](const NumberList& list) {
        place.heightOffset = list.numbers[0];
        return true;
    };
    return {
        option("--srs", "SYSTEM", setSystem, "The input's system: EPSG:N, ENU:LAT,LON, WKT, PROJ text or a .prj file"),
        option("--origin", "E,N,H", setOrigin, "Where the input's point 0,0,0 lies in that system"),
        numbersOption("--height-offset", "METRES", "n", "metres, such as -12.5", takeOffset,
                      "Add this to the height of the input on the map")};
}

unsigned SceneInput::threads() const { return threadsToUse(jobs); }

std::shared_ptr<Sources> SceneInput::newSources(std::shared_ptr<Keyring> keys) const {
    auto sources =
        std::make_shared<Sources>(keys ? std::move(keys) : secret.forReading(), limits, nullptr, names, place);
    secret.protectFiles(*sources);
    if (!schemaFile.empty()) sources->protect(schemaFile, "the input needs this schema");
    return sources;
}

ReadOptions SceneInput::readOptions(std::function<void(const Warning&)> onWarning,
                                    std::shared_ptr<Sources> sources) const {
    ReadOptions settings{.limits = limits,
                         .dropUnknown = dropUnknown,
                         .ignoreChecksum = ignoreChecksum,
                         .sources = std::move(sources),
                         .allowOutside = allowOutside,
                         .strict = strict,
                         .keepsAxes = keepsAxes,
                         .keepsUnits = keepsUnits,
                         .threads = threads(),
                         .onWarning = std::move(onWarning),
                         .names = names,
                         .place = place};
    std::ranges::transform(domains, std::back_inserter(settings.domains), parseDomain);
    if (!schemaFile.empty()) settings.schema = readSchema(schemaFile);
    return settings;
}

Document SceneInput::read(const Registry& registry, const std::string& path,
                          std::function<void(const Warning&)> onWarning, std::shared_ptr<Sources> sources,
                          FileReferenceIndex* references) const {
    ReadOptions settings = readOptions(std::move(onWarning), sources ? std::move(sources) : newSources());
    if (references != nullptr)
        settings.onObject = [references](const Ref<Object>& object) { return references->add(object); };
    if (path != pipeName) return readDocument(registry, path, settings);
    settings.sources->add(standardInputFile);
    return readDocument(registry, {readStandardInput(), inputName(path)}, settings);
}

Document SceneInput::open(const Registry& registry, const std::string& path, const WarningSink& onWarning,
                          std::shared_ptr<Sources> sources) const {
    if (path == pipeName) return read(registry, path, onWarning, std::move(sources));
    return openScene(registry, path, readOptions(onWarning, sources ? std::move(sources) : newSources()));
}

std::string inputName(const std::string& path) { return path == pipeName ? "standard input" : path; }

std::optional<std::uint64_t> parseAmount(std::string_view text) {
    const std::size_t unit =
        text.empty() ? std::string_view::npos : std::string_view("kmgt").find(lowerCase(text).back());
    const bool hasUnit = unit != std::string_view::npos;
    const NumberList list(text.substr(0, text.size() - (hasUnit ? 1 : 0)));
    if (list.shape != "n") return std::nullopt;
    const double amount = std::ldexp(list.numbers[0], hasUnit ? 10 * static_cast<int>(unit + 1) : 0);
    if (amount < 1 || amount > 0x1p62 || (!hasUnit && amount != std::floor(amount))) return std::nullopt;
    return static_cast<std::uint64_t>(amount);
}

Domain parseDomain(const std::string& text) {
    const std::size_t colon = text.rfind(':');
    const std::optional<int> version = colon == std::string::npos ? std::nullopt : wholeNumber(text.substr(colon + 1));
    if (!version || colon == 0)
        refuse("a domain cannot be " + inQuotes(text) + "; give NAME:VERSION, such as harbor:2");
    return {text.substr(0, colon), *version};
}

}  // namespace osgserial::cli
