#include <osgserial/folders/folder_request.h>

#include <osgserial/assets/georeference.h>
#include <osgserial/core/paths.h>
#include <osgserial/core/text.h>
#include <osgserial/platform/wildcards.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <map>
#include <span>

namespace osgserial {
namespace {

/// Values by the names of the command's options. Stamps and journals hold digests of them, so a name must not change.
class Settings {
public:
    void add(const char* name, bool isSet, const std::string& value = {}) {
        if (isSet) values_.emplace(name, value);
    }

    void addNumbers(const char* name, bool isSet, const std::vector<double>& numbers) {
        std::vector<std::string> words;
        for (const double number : numbers) {
            std::array<char, 32> digits{};
            words.emplace_back(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
        }
        add(name, isSet, join(words, ","));
    }

    /// A number or an enum, unless it is 0.
    void addNumber(const char* name, auto value) {
        addNumbers(name, value != decltype(value){}, {static_cast<double>(value)});
    }

    void addDomains(const char* name, const std::vector<Domain>& domains) {
        for (const Domain& domain : domains) add(name, true, domain.name + ":" + std::to_string(domain.version));
    }

    std::string asLines() const {
        std::string text;
        for (const auto& [name, value] : values_) text.append(name).append("=").append(value).append("\n");
        return text;
    }

    std::string asWords() const {
        std::vector<std::string> words;
        for (const auto& [name, value] : values_) words.push_back(name + (value.empty() ? "" : " " + value));
        return join(words, " ");
    }

private:
    std::multimap<std::string, std::string> values_;
};

Settings settingsOf(const edit::Edits& edits) {
    // A member that is added to Edits breaks this binding, and so cannot be forgotten.
    const auto& [placement, makeOpaque, overallNormal, addMissingColors, simplify, smooth, optimize, maxTextureSize,
                 dxt, decodeImages, byName, atlas] = edits;
    Settings settings;
    if (placement) {
        std::vector<double> linear;
        for (const Vec4d& row : placement->linear.rows) linear.insert(linear.end(), {row.x, row.y, row.z, row.w});
        const Vec3d position = placement->position.value_or(Vec3d());
        settings.addNumbers("matrix", placement->linear != Matrix() || !placement->position, linear);
        settings.addNumbers("--translate", placement->position.has_value(), {position.x, position.y, position.z});
        settings.add("about-center", placement->isAboutCenter);
    }
    settings.addNumber("--fix-transparency", makeOpaque);
    settings.add("--overallNormal", overallNormal);
    settings.add("--addMissingColors", addMissingColors);
    settings.addNumber("--simplify", simplify.value_or(0));
    settings.add("--smooth", smooth);
    settings.add("--optimize", optimize);
    settings.add("--atlas", atlas);
    settings.addNumber("--max-texture-size", maxTextureSize.value_or(0));
    if (dxt) {
        settings.add("--compress-textures", true, "dxt" + std::to_string(1 + 2 * static_cast<int>(dxt->opaque)));
        settings.add("translucent-dxt3", dxt->translucent == edit::Dxt::Dxt3);
        settings.addNumber("smallest-side", dxt->smallestSide == 1 ? 0 : dxt->smallestSide);
    }
    settings.add("decode-images", decodeImages);
    for (const std::string& name : byName.remove) settings.add("--remove", true, name);
    for (const auto& [name, field, value] : byName.set) settings.add("--set", true, name + "/" + field + "=" + value);
    for (const auto& [from, to] : byName.repath) settings.add("--repath", true, from + "=" + to);
    return settings;
}

Settings contentSettingsOf(const ConvertOptions& options) {
    using Images = ConvertOptions::Images;
    using EmbeddedSchema = ConvertOptions::EmbeddedSchema;
    const ReadOptions& read = options.read;
    const WriteOptions& write = options.write;
    Settings settings = settingsOf(options.edits);
    settings.add("--drop-unknown", read.dropUnknown);
    settings.add("--ignore-checksum", read.ignoreChecksum);
    settings.add("--read-schema", read.schema.has_value());
    settings.addDomains("--domain", read.domains);
    settings.add("--to", !write.format.empty(), write.format);
    settings.add("--compress", write.compressor.has_value(), write.compressor.value_or(""));
    settings.addNumber("--level", write.level.value_or(0));
    settings.add(write.checksum == true ? "--checksum" : "--no-checksum", write.checksum.has_value());
    settings.addNumber("--target-version", write.targetVersion.value_or(0));
    settings.addDomains("--target-domain", write.domains);
    settings.addNumber("--lighting", write.lighting);
    settings.addNumber("--compress-meshes", write.meshCompression);
    settings.addNumber("--precision", write.meshPrecision.value_or(0));
    settings.addNumber("--texture-format", write.textureFormat);
    settings.add("--images", options.images != Images::Keep, options.images == Images::Embed ? "embed" : "external");
    settings.addNumber("--tiles-version", options.tileset.version);
    settings.add("--copy-assets", options.copyAssets);
    settings.add("--schema", options.schema != EmbeddedSchema::Keep,
                 options.schema == EmbeddedSchema::Embed ? "embed" : "none");
    settings.add("--write-schema", !options.schemaOutput.empty(), options.schemaOutput.string());
    settings.add("write-under-schema", write.schema.has_value());
    settings.add("read-axes", read.keepsAxes);
    settings.add("read-units", read.keepsUnits);
    settings.add("write-axes", write.keepsAxes);
    settings.add("osgb-compressor", options.osgb.compressor.has_value(), options.osgb.compressor.value_or(""));
    settings.add("osgb-block-sizes", options.osgb.blockSizes.has_value(), options.osgb.blockSizes == true ? "1" : "0");
    settings.add("osgb-schema", options.osgb.embedsSchema);
    return settings;
}

bool matchesParts(std::span<const std::string_view> pattern, std::span<const std::string_view> name) {
    if (pattern.empty()) return true;
    if (pattern.front() == "**")
        return matchesParts(pattern.subspan(1), name) || (!name.empty() && matchesParts(pattern, name.subspan(1)));
    return !name.empty() && matchesWildcards(std::string(pattern.front()), std::string(name.front())) &&
           matchesParts(pattern.subspan(1), name.subspan(1));
}

}  // namespace

bool Shard::holds(std::string_view name) const { return portableHash(name) % count == number - 1; }

bool FolderRequest::holdsSecret(const std::filesystem::path& file) const {
    return std::ranges::any_of(options.secretFiles, [&](const auto& secret) { return isSameFile(secret, file); });
}

void FolderRequest::removeLeftoversIn(const std::filesystem::path& place) const {
    namespace fs = std::filesystem;
    const auto anHourAgo = fs::file_time_type::clock::now() - std::chrono::hours(1);
    std::error_code error;
    for (fs::directory_iterator file(place, error), end; file != end; file.increment(error)) {
        if (!isTemporaryName(file->path().filename().native())) continue;
        if (!folder.shard || file->last_write_time(error) < anHourAgo) fs::remove(*file, error);
    }
}

bool FolderRequest::opensAsOutput(const std::filesystem::path& file) const try {
    keysOfOutput()->decrypt(readFile(file), options.read.limits);
    return true;
} catch (const Error&) {
    return false;
}

bool FolderRequest::recentres(const std::string& name) const {
    return translationOf(options.edits) && isMetadataName(name);
}

std::string FolderRequest::settings() const {
    const std::string& charset = options.read.sources->names().charset();
    Settings settings = contentSettingsOf(options);
    settings.add("--names", !charset.empty(), charset);
    const auto& [system, origin, heightOffset] = options.read.sources->place();
    const auto [easting, northing, height] = origin.value_or(Vec3d());
    settings.add("--srs", system.has_value(), system.value_or(""));
    settings.addNumbers("--origin", origin.has_value(), {easting, northing, height});
    settings.addNumber("--height-offset", heightOffset);
    settings.add("--encrypt", encrypts());
    settings.add("--decrypt", decrypts());
    settings.add("--in-place", options.inPlace);
    settings.add("--verify", options.write.verify);
    settings.add("--allow-loss", options.write.allowLoss);
    settings.add("--strict",
                 (options.read.strict || options.write.strict) && (!options.inPlace || options.write.allowLoss));
    settings.add("--allow-outside", options.read.allowOutside || options.write.allowOutside);
    return settings.asLines();
}

bool FolderRequest::changesContent() const { return !contentSettingsOf(options).asLines().empty(); }

bool FolderRequest::onlyEditsByNameInPlace() const {
    const edit::Edits byName{.byName = options.edits.byName};
    return editsInPlace() && !changesEncryption() &&
           contentSettingsOf(options).asLines() == settingsOf(byName).asLines();
}

std::string FolderRequest::editName() const {
    return folder.editName.empty() ? settingsOf(options.edits).asWords() : folder.editName;
}

std::uint64_t portableHash(std::string_view text) {
    std::uint64_t hash = 0;
    for (const char character : text) {
        hash = (hash + static_cast<unsigned char>(character) + 1) * 0x9E3779B97F4A7C15;
        hash ^= hash >> 32;
    }
    return hash;
}

bool matchesAny(const std::vector<std::string>& patterns, std::string_view name) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        std::vector<std::string_view> parts = split(pattern, "/");
        if (parts.size() == 1 && !pattern.starts_with('/')) parts.insert(parts.begin(), "**");
        std::erase(parts, ".");
        return !parts.empty() && matchesParts(parts, split(name, "/"));
    });
}

}  // namespace osgserial
