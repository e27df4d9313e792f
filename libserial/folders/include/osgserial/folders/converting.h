#pragma once

// Converting one file, with the guarantees of `osgserial convert`. Every call throws Error.
//
//     convertFile(registry, "tile.osgb", "tile.osgt");
//     convertFile(registry, "Production_5", "site.glb", {.edits = {.maxTextureSize = 1024}});

#include <osgserial/core/reading.h>
#include <osgserial/core/writing.h>
#include <osgserial/editing/editing.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// For an output in 3D Tiles. See docs/3d-tiles.md.
struct TilesetOptions {
    enum class Version { V1_1, V1_0 };

    Version version = Version::V1_1;  ///< 1.1 has .glb content, and 1.0 has .b3dm.
    /// Put coarser levels above the roots. Empty: if there are many.
    std::optional<bool> overview = {};
    bool operator==(const TilesetOptions&) const = default;
};

/// With none of these set, nothing changes but the encoding.
struct ConvertOptions {
    enum class Images { Keep, Embed, External };
    enum class EmbeddedSchema { Keep, Embed, None };
    /// For an output that is an .osgb. Other formats ignore it, as they do OpenSceneGraph's option strings.
    struct OsgbForm {
        std::optional<std::string> compressor = {};  ///< An empty name for none.
        std::optional<bool> blockSizes = {};
        bool embedsSchema = false;
    };

    /// The warnings of both go to `onWarning` below.
    ReadOptions read = {};
    WriteOptions write = {};

    /// Joins this level of detail; see edit::pickLevel(). Empty: an export takes the finest, and a scene keeps all.
    /// A hole in the result needs `write.allowLoss`.
    std::optional<int> level = {};
    /// If not, and without a `level`, an export holds only what the input itself does.
    bool followsFiles = true;
    /// More scenes, which go into one with the input.
    std::vector<Source> mergeWith = {};
    edit::Edits edits = {};

    Images images = Images::Keep;
    /// Copy the images and fonts that the scene names to beside the output.
    bool copyAssets = false;

    EmbeddedSchema schema = EmbeddedSchema::Keep;
    std::filesystem::path schemaOutput = {};  ///< Also write a schema file with every registered class.
    OsgbForm osgb = {};

    /// Replace the input. The output is then empty, or the same path.
    bool inPlace = false;
    /// Let a merge replace its output, a folder be written over scenes inside itself, and a name in the output lead to
    /// another file than it did.
    bool force = false;
    /// The files that hold the password or key. No output replaces one, and a folder's output gets no copy. Naming one
    /// says that the result is to be encrypted, so a plain one then needs `write.decrypt`.
    std::vector<std::filesystem::path> secretFiles = {};

    /// For one file; a folder has a report. `onStep` is told such things as "reading tile.osgb".
    std::function<void(const Warning&)> onWarning = {};
    std::function<void(const std::string&)> onStep = {};

    TilesetOptions tileset = {};
};

/// Whether the output is in 3D Tiles: `write.format` is "3dtiles", or it is empty and the name is tileset.json.
bool makesTileset(const std::filesystem::path& output, const ConvertOptions& options);

/// Reads a scene, changes it as the options ask, and writes it. The input may be a survey's folder, if the output is
/// an export or a `level` is given. Returns the scene as it was written. For a tileset it does what
/// convertFolder() does, throws the first failure afterwards, and returns no scene.
Document convertFile(const Registry& registry, const Source& input, const std::filesystem::path& output,
                     const ConvertOptions& options = {});

/// The same into memory, in `write.format` or else the input's format.
Document convertFile(const Registry& registry, const Source& input, Bytes& output, const ConvertOptions& options = {});

/// The same for a scene that is open already, and stays as it is. `input` is the file or the survey's folder that it
/// was read from. It takes no edits, and its own sources take the place of those in the options.
void convertDocument(const Registry& registry, const Document& scene, const std::filesystem::path& input,
                     const std::filesystem::path& output, ConvertOptions options = {});

/// The members that ConvertOptions also has mean the same.
struct RekeyOptions {
    ReadOptions read = {};  ///< With the old keys.
    std::shared_ptr<Keyring> newKeys = {};
    bool inPlace = false;
    bool force = false;
    std::vector<std::filesystem::path> secretFiles = {};
};

/// Puts an encrypted file under another secret. It is not parsed, so it needs no plugin and keeps every byte.
void rekeyFile(const Source& input, const std::filesystem::path& output, const RekeyOptions& options);

}  // namespace osgserial
#pragma GCC visibility pop
