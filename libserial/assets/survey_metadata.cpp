#include <osgserial/assets/georeference.h>
#include <osgserial/core/number_text.h>
#include <osgserial/core/sources.h>
#include <osgserial/core/text.h>
#include <osgserial/core/xml_module.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "origin_text.h"

namespace osgserial {
namespace fs = std::filesystem;
namespace {

constexpr const char* metadataName = "metadata.xml";
constexpr const char* originElement = "SRSOrigin";

std::string_view withoutOuterSpace(std::string_view text) {
    text = withoutLeadingSpace(text);
    return text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
}

const XmlModule& xmlModule() {
    static const auto& module = loadModule<XmlModule>("xml", "reading metadata.xml");
    return module;
}

}  // namespace

Vec3d parseOrigin(std::string_view text) {
    text = withoutOuterSpace(text);
    // Only one kind of separator counts, so that a decimal comma is never taken for one.
    const std::size_t semicolon = text.find(';'), comma = text.find(',');
    const std::string_view separators = semicolon != std::string_view::npos ? ";"
                                        : comma != std::string_view::npos   ? ","
                                                                            : " \t\r\n";
    const std::vector<std::string_view> fields = split(text, separators);
    bool isValid = fields.size() != 1 && fields.size() <= 3 && text.find(",,") == std::string_view::npos && comma != 0;
    std::array<double, 3> numbers{};
    for (std::size_t i = 0; isValid && i < fields.size(); ++i) {
        const std::optional<double> number = parseFloatingPoint<double>(withoutOuterSpace(fields[i]));
        isValid = number && std::isfinite(*number);
        numbers[i] = number.value_or(0);
    }
    if (isValid) return {numbers[0], numbers[1], numbers[2]};
    throw Error(ErrorCode::Malformed,
                "SRSOrigin is " + inQuotes(text) + ", and must be three numbers such as 500000.5,3400000,0");
}

std::string formatOrigin(const Vec3d& origin) {
    std::vector<std::string> numbers;
    for (const double number : {origin.x, origin.y, origin.z}) {
        std::array<char, 400> digits;
        numbers.emplace_back(digits.data(),
                             std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed).ptr);
    }
    return join(numbers, ",");
}

bool isMetadataName(const fs::path& file) { return lowerCase(file.filename().string()) == metadataName; }

std::optional<fs::path> metadataFileFor(const fs::path& folder, const Sources& sources) {
    const FileSystem& files = sources.files();
    fs::path place = files.realPathOf(folder);
    for (int step = 0; step <= 2; place = place.parent_path()) {
        if (files.isFile(place / metadataName)) return place / metadataName;
        // A tile's own folder is not listed, since an index names thousands.
        const bool isTilesOwn = place.has_relative_path() && files.isFile(place / place.filename() += ".osgb");
        if (const auto name = isTilesOwn ? std::nullopt : files.nameInAnyCase(place, metadataName))
            return place / *name;
        if (!place.has_relative_path()) break;
        if (!isTilesOwn) ++step;
    }
    return std::nullopt;
}

std::optional<Georeference> parseMetadata(ByteView file) try {
    const auto textAt = [&](const std::string& path) { return xmlModule().textAt(file, "/ModelMetadata/" + path); };
    std::optional<std::string> system = textAt("SRS//*[self::WKT or self::Definition][normalize-space()]");
    if (!system) system = textAt("SRS");
    const std::optional<std::string> origin = textAt(originElement);
    if (!system && !origin) return std::nullopt;
    return Georeference{std::string(withoutOuterSpace(system.value_or(""))), parseOrigin(origin.value_or(""))};
} catch (const Error& error) {
    if (error.code() != ErrorCode::Malformed) throw;
    Diagnostic cause = error.diagnostic();
    cause.message += "; mend it, or give --srs and --origin";
    throw Error(error.code(), std::move(cause));
}

Bytes recentredMetadata(ByteView file, const Vec3d& translation) {
    const std::optional<Georeference> before = parseMetadata(file);
    if (!before) return {file.begin(), file.end()};
    return xmlModule().withText(file, originElement, formatOrigin(recentred(*before, translation).origin));
}

}  // namespace osgserial
