#pragma once

#include <osgserial/core/writing.h>

#include <optional>
#include <string>
#include <vector>

#include "scene_input.h"

namespace osgserial::cli {

/// The arguments, as they were typed.
struct ConvertRequest {
    enum class Images { Keep, Embed, External };
    enum class Schema { Keep, Embed, None };

    std::string input;
    std::string output;
    SceneInput reader;
    std::string format;
    std::optional<std::string> compressor;
    std::optional<std::string> level;
    bool checksum = false;
    bool noChecksum = false;
    bool encrypt = false;
    bool inPlace = false;
    bool verify = false;
    std::optional<std::string> targetVersion;
    bool allowLoss = false;
    bool keepsAxes = false;  ///< In the output; `reader` has its own.

    Images images = Images::Keep;
    bool copyAssets = false;

    Schema schema = Schema::Keep;
    std::string outputSchemaFile;
    std::vector<std::string> targetDomains;

    bool wantsSideFiles() const { return copyAssets || images == Images::External; }
};

int convert(const Registry& registry, const ConvertRequest& request);

/// Carries out --images and --copy-assets, adding to the side files of `options`, and warns about the files that
/// `output` will name but not reach or protect.
void placeAssets(const Registry& registry, const ConvertRequest& request, const std::string& output,
                 const Document& document, WriteOptions& options);

}  // namespace osgserial::cli
