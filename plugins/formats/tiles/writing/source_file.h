#pragma once

// What becomes of one file of a survey.

#include <osgserial/assets/map_projection.h>
#include <osgserial/editing/named_editor.h>

#include <memory>

#include "scene_parts.h"
#include "tileset_output.h"

namespace osgserial::tiling {

/// What is the same for all files.
struct Site {
    /// Takes points of a scene with this place into the tileset's frame.
    void move(const MapProjection& place, std::span<Vec3d> points) const;
    std::string nameOf(const std::filesystem::path& file) const;
    /// By --include and --exclude.
    bool isChosen(const std::string& name) const;
    /// Those two options, for a ResumeStamp.
    std::string patterns() const;
    /// For a file that becomes part of a coarser level: applies the edits by name, and empties it if it is not chosen.
    void prepare(Document& scene, const std::filesystem::path& file) const;

    const FolderRequest& request;
    const std::filesystem::path folder;  ///< IN, or the folder that holds it.
    const TilesetOutput output{request};
    Matrix toEarth = {};  ///< From the tileset's frame.
    Matrix fromEarth = {};
    bool hasOverview = false;
    std::optional<double> errorBelowTop = {};  ///< No tile below the overview's top page has a greater one.
};

/// A file in one place. One that is named twice has two.
struct SourceFile {
    /// All that its tiles depend on, besides the options and the files that are read for it.
    std::string facts(const Site& site) const;

    std::string name;  ///< In the site's folder.
    std::filesystem::path realPath;
    std::uint64_t id = 0;
    std::shared_ptr<const MapProjection> place;
    std::shared_ptr<const SourceFile> parent = {};
    Inheritance inheritance = {};
    Audience audience = {};      ///< Of the files whose state it inherits.
    std::uint64_t lineage = 0;   ///< Changes with those.
    BoundingSphered bound = {};  ///< Of a root, if the survey knows it.
    bool isOutside = false;
    bool isRoot = false;
    /// The files that it shows without a coarser level before them are roots of their own.
    bool isIndex = false;
};

/// An input or an output, as --resume checks it.
struct UsedFile {
    enum class Kind : char { Scene = '<', OtherInput = '+', Output = '>' };

    Kind kind;
    std::string name;
    std::uint64_t fingerprint = 0;
};

/// Changes with a file's size, time and audience.
std::uint64_t fingerprintOf(const std::filesystem::path& file, const std::optional<FileVersion>& version);

enum class Pass {
    Plan,     ///< Only finds the files that it leads to.
    Measure,  ///< Does all but writing.
    Write,
};

struct FileOutcome {
    Branch plan = {};
    std::vector<Forest> pieces = {};
    std::vector<SourceFile> files = {};
    std::vector<UsedFile> used = {};
    std::vector<std::filesystem::path> written = {};  ///< Or what would be.
    std::uint64_t bytesRead = 0;
    std::uint64_t bytesWritten = 0;
    Audience audience = {};
    bool lacksFile = false;
    std::vector<FileFailure> failures = {};  ///< Of coarse levels that lie in other files.
    std::optional<edit::NamedEditor> editor = {};
};

/// Runs on any thread. Throws Error.
FileOutcome convertSourceFile(const Site& site, const std::shared_ptr<const SourceFile>& file, Pass pass,
                              const WarningSink& onWarning);

}  // namespace osgserial::tiling
