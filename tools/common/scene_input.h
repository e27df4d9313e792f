#pragma once

#include <osgserial/assets/references.h>
#include <osgserial/core/reading.h>
#include <osgserial/core/sources.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "command.h"
#include "secrets.h"
#include "terminal.h"

namespace osgserial::cli {

/// The name that stands for standard input or output.
constexpr std::string_view pipeName = "-";
/// A file if the shell has redirected one.
constexpr const char* standardInputFile = "/dev/stdin";

/// How every command reads a scene.
struct SceneInput {
    std::string schemaFile;
    std::vector<std::string> domains;
    bool dropUnknown = false;
    bool ignoreChecksum = false;
    bool allowOutside = false;
    bool strict = false;
    bool keepsAxes = false;
    bool keepsUnits = false;
    unsigned jobs = 0;  ///< 0 is one for each core.
    Limits limits;
    NameEncoding names{{}, printWarning};
    PlaceOverride place;
    SecretSource secret;

    /// All but --drop-unknown.
    std::vector<Option> options();
    Option limitOption();
    /// --srs, --origin and --height-offset.
    std::vector<Option> placeOptions();
    /// For one result. They protect the files that the options name.
    std::shared_ptr<Sources> newSources(std::shared_ptr<Keyring> keys = {}) const;
    ReadOptions readOptions(std::function<void(const Warning&)> onWarning, std::shared_ptr<Sources> sources) const;
    /// For one file. Where many are handled side by side, the cores are busy already.
    unsigned threads() const;
    /// Without `sources`, the document gets new ones.
    Document read(const Registry& registry, const std::string& path, std::function<void(const Warning&)> onWarning,
                  std::shared_ptr<Sources> sources = {}, FileReferenceIndex* references = nullptr) const;
    /// The same, but it also takes a folder as one scene.
    Document open(const Registry& registry, const std::string& path, const WarningSink& onWarning,
                  std::shared_ptr<Sources> sources = {}) const;
};

/// What messages call the input.
std::string inputName(const std::string& path);

/// `4096`, `500M`, `8G`.
std::optional<std::uint64_t> parseAmount(std::string_view text);

/// From `NAME:VERSION`.
Domain parseDomain(const std::string& text);

}  // namespace osgserial::cli
