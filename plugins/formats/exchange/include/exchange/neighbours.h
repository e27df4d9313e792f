#pragma once

// The files beside a model or a scene.

#include <osgserial/assets/file_finder.h>
#include <osgserial/core/format.h>
#include <osgserial/core/sources.h>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// Reads the files that a model or a scene names, and counts those that fail as losses.
class Neighbours {
public:
    /// Without a folder, it finds nothing.
    Neighbours(const std::optional<std::filesystem::path>& folder, bool allowOutside, std::shared_ptr<Sources> sources);
    explicit Neighbours(const ReadOptions& options)
        : Neighbours(options.folder, options.allowOutside, options.sources) {}

    /// Empty if there is no such file. Throws Error if it may not or cannot be read.
    std::optional<std::filesystem::path> find(std::string_view name) const {
        return finder_.locate(name, allowOutside_);
    }

    /// A file that has been found. Throws Error.
    Bytes read(const std::filesystem::path& file) const { return finder_.sources().read(file); }

    /// Empty if the file is missing or may not be read. That is then a loss of `kind`, such as "textures".
    Bytes readOrReport(std::string_view name, const std::string& kind, Losses& losses) const;

private:
    FileFinder finder_;
    bool allowOutside_;
};

/// Adds a side file that is named after the output, and returns its name, which has no spaces.
std::string addNeighbour(Destination& destination, std::string_view ending, Bytes content);

/// The same for a picture, whose file it takes.
std::string addNeighbour(Destination& destination, ModelPicture& picture);

}  // namespace osgserial::exchange
