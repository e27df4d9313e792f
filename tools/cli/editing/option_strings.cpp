// OpenSceneGraph's option strings: words of the form KEY or KEY=VALUE.

#include <osgserial/assets/scene_names.h>
#include <osgserial/core/text.h>

#include <algorithm>

#include "cli/convert.h"

namespace osgserial::cli {
namespace {

/// Null if that depends on the input.
const Format* outputFormatOf(const Registry& registry, const ConvertRequest& request) {
    if (!request.options.write.format.empty()) return &formatFor(registry, request.options.write.format);
    const std::optional<SceneName> name = parseSceneName(registry, request.output);
    return name ? name->format : nullptr;
}

class OptionStrings {
public:
    OptionStrings(const Registry& registry, ConvertRequest& request)
        : request_(request), options_(request.options), output_(outputFormatOf(registry, request)) {}

    void apply(std::string_view text) {
        const std::vector<std::string_view> words = split(text, " \t\n");
        for (std::size_t i = 0; i < words.size(); ++i) {
            const std::size_t equalsSign = std::min(words[i].find('='), words[i].size());
            key_ = words[i].substr(0, equalsSign);
            value_ = words[i].substr(std::min(equalsSign + 1, words[i].size()));
            if (lowerCase(key_) == "precision" && value_.empty() && i + 1 < words.size()) value_ = words[++i];
            (this->*ruleFor(key_))();
        }
    }

private:
    using Images = ConvertOptions::Images;
    using Rule = void (OptionStrings::*)();

    static Rule ruleFor(const std::string& key) {
        static constexpr std::pair<std::string_view, Rule> rules[] = {
            {"WriteImageHint", &OptionStrings::imageHint},
            {"OutputTextureFiles", &OptionStrings::writeImageFiles},
            {"Compressor", &OptionStrings::compressor},
            {"RobustBinaryFormat", &OptionStrings::blockSizes},
            {"SchemaData", &OptionStrings::schemaData},
            {"SchemaFile", &OptionStrings::schemaFile},
            {"CustomDomains", &OptionStrings::domains},
            {"TargetFileVersion", &OptionStrings::targetVersion},
            {"noRotation", &OptionStrings::noRotation},
            {"precision", &OptionStrings::precision},
            {"PRECISION", &OptionStrings::precision},
            {"fileType", &OptionStrings::needsNothing},
            {"Ascii", &OptionStrings::needsNothing},
            {"XML", &OptionStrings::needsNothing},
            {"ForceReadingImage", &OptionStrings::needsNothing},
            {"noTriStripPolygons", &OptionStrings::needsNothing},
            {"noTesselateLargePolygons", &OptionStrings::needsNothing},
            {"noReverseFaces", &OptionStrings::needsNothing},
        };
        std::vector<std::string> keys;
        for (const auto& [name, rule] : rules) {
            if (name == key) return rule;
            keys.emplace_back(name);
        }
        const std::string nearest = nearestMatch(key, keys);
        refuse("the option string " + inQuotes(key) + " is not supported" +
               (nearest.empty() ? "" : "; did you mean " + nearest + "?"));
    }

    void requireOneOf(const std::vector<std::string>& values) const {
        if (std::ranges::find(values, value_) == values.end())
            refuse(key_ + " cannot be " + inQuotes(value_) + "; " + suggestChoice(value_, values));
    }

    void require(bool isValid, const std::string& example) const {
        if (!isValid) refuse(key_ + " cannot be " + inQuotes(value_) + "; write it as " + example);
    }

    /// The exchange formats take their textures along by themselves.
    bool choosesImages() const { return output_ == nullptr || !traitsOf(*output_).isForExchange; }

    void imageHint() {
        requireOneOf({"IncludeData", "IncludeFile", "UseExternal", "WriteOut"});
        if (!choosesImages()) return;
        options_.edits.decodeImages = value_ == "IncludeData";
        options_.images = value_.starts_with("Include") ? Images::Embed : Images::External;
        if (value_ == "WriteOut") writeImageFiles();
    }

    void writeImageFiles() {
        if (!choosesImages()) return;
        options_.images = Images::External;
        options_.copyAssets = true;
    }

    void compressor() {
        require(!value_.empty(), "Compressor=zlib");
        options_.osgb.compressor = value_;
    }

    void blockSizes() {
        requireOneOf({"true", "false"});
        options_.osgb.blockSizes = value_ == "true";
    }

    void schemaData() { options_.osgb.embedsSchema = true; }

    void schemaFile() {
        require(!value_.empty(), "SchemaFile=schema.txt");
        std::error_code error;
        if (std::filesystem::exists(value_, error)) request_.reader.schemaFile = value_;
        if (output_ == nullptr || output_->name() == "osgb") options_.schemaOutput = value_;
    }

    void domains() {
        require(!value_.empty(), "CustomDomains=harbor:2;lights:1");
        for (const std::string_view domain : split(value_, ";")) {
            request_.reader.domains.emplace_back(domain);
            options_.write.domains.push_back(parseDomain(std::string(domain)));
        }
    }

    void targetVersion() {
        const std::optional<int> version = wholeNumber(value_);
        require(version >= oldestFileVersion && version <= newestFileVersion, "TargetFileVersion=130");
        options_.write.targetVersion = version;
    }

    void noRotation() { request_.reader.keepsAxes = options_.write.keepsAxes = true; }

    /// Text always gets the digits that give each number back exactly.
    void precision() { require(wholeNumber(value_) > 0, "\"precision 17\""); }

    /// These ask for what happens anyway, or for what the extension of OUT decides.
    void needsNothing() {}

    ConvertRequest& request_;
    ConvertOptions& options_;
    const Format* output_;
    std::string key_;
    std::string value_;
};

}  // namespace

void applyOptionStrings(const Registry& registry, const std::vector<std::string>& strings, ConvertRequest& request) {
    for (const std::string& text : strings) OptionStrings(registry, request).apply(text);
}

}  // namespace osgserial::cli
