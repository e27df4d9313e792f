#pragma once

#include <optional>
#include <string>
#include <vector>

namespace osgserial::cli {

/// The arguments of `convert`, as they were typed.
struct ConvertRequest {
    enum class Images { Keep, Embed, External };
    enum class Schema { Keep, Embed, None };

    std::string input;
    std::string output;
    std::string format;
    std::optional<std::string> compressor;
    bool inPlace = false;
    bool verify = false;
    std::optional<std::string> targetVersion;
    bool allowLoss = false;
    bool dropUnknown = false;

    Images images = Images::Keep;
    bool copyAssets = false;
    bool allowOutside = false;

    Schema schema = Schema::Keep;
    std::string inputSchemaFile;
    std::string outputSchemaFile;
    std::vector<std::string> domains;
};

/// Throws Error, and then has changed no file.
void convert(const ConvertRequest& request);

}  // namespace osgserial::cli
