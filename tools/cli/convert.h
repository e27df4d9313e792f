#pragma once

#include <osgserial/core/write_context.h>

#include <optional>
#include <string>
#include <vector>

#include "editing/edit_request.h"
#include "folders/tree_options.h"
#include "scene_input.h"
#include "terminal.h"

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
    bool decrypt = false;
    const SecretSource* newSecret = nullptr;  ///< For `rekey`.
    bool inPlace = false;
    bool force = false;
    bool verify = false;
    std::optional<std::string> targetVersion;
    bool allowLoss = false;
    bool keepsAxes = false;  ///< In the output; `reader` has its own.

    Images images = Images::Keep;
    bool copyAssets = false;

    Schema schema = Schema::Keep;
    std::string outputSchemaFile;
    std::vector<std::string> targetDomains;

    TreeOptions tree;
    EditRequest editing;

    bool wantsSideFiles() const { return copyAssets || images == Images::External; }
    bool changesEncryption() const { return encrypt || decrypt || newSecret != nullptr; }
    std::shared_ptr<Keyring> keysOfOutput() const {
        return newSecret != nullptr ? newSecret->forWriting() : reader.secret.forReading();
    }
    bool editsInPlace() const { return inPlace && editing.edits != edit::Edits(); }
    bool holdsSecret(const std::filesystem::path& file) const {
        return reader.secret.isKeptIn(file) || (newSecret != nullptr && newSecret->isKeptIn(file));
    }
    /// Whether --write-schema names a file that is not what it would write.
    bool replacesSchemaFile(const Registry& registry) const;
    /// Whether the file that is named goes into the scene.
    bool embeds(const FileReference& reference) const;
};

/// One scene to convert: IN, or one of a folder.
struct ConversionJob {
    std::string input;
    std::string output;
    std::string format;  ///< Empty keeps that of the input.
    edit::Edits edits;
    std::shared_ptr<Sources> sources;  ///< They come to include all that is read.
    WarningSink onWarning;
    std::function<void(const std::string&)> onStep = [](const std::string& /*step*/) {};

    /// The folder that is being converted, by jobs that run side by side.
    std::optional<std::filesystem::path> tree = {};
    /// Points the references of the scene, as it was read, at the converted files.
    std::function<void(const std::vector<FileReference>&)> relink = {};
    decltype(WriteContext::beforeCommit) beforeCommit = {};
};

/// The command.
int convert(const Registry& registry, const ConvertRequest& request);

/// The command for a folder, or with --recursive.
int convertTree(const Registry& registry, const ConvertRequest& request);

/// What does not depend on the scene. Throws Error for a mistake in the arguments.
WriteOptions writeOptionsOf(const ConvertRequest& request);

/// Reads a scene, changes it as requested and writes it. Any number of threads may call it. Returns what it wrote.
Document convertScene(const Registry& registry, const ConvertRequest& request, const ConversionJob& job);

/// Carries out --images and --copy-assets, adding to the side files of `options`, and warns about the files that the
/// output will name but not reach or protect. A scene that is encrypted on its own takes its images inside.
void placeAssets(const Registry& registry, const ConvertRequest& request, const ConversionJob& job,
                 const Document& document, const FileReferenceIndex& references, WriteOptions& options);

}  // namespace osgserial::cli
