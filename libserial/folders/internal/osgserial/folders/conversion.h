#pragma once

// What converting a single file has in common with converting each scene of a folder.

#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/references.h>
#include <osgserial/core/format.h>
#include <osgserial/core/write_context.h>
#include <osgserial/editing/named_editor.h>
#include <osgserial/folders/converting.h>

#pragma GCC visibility push(default)
namespace osgserial {

using WarningSink = std::function<void(const Warning&)>;

/// Throws the Error for a request that cannot be right.
[[noreturn]] void refuse(std::string message, const std::filesystem::path& file = {});

/// The options with what follows from them: `read.sources` are set, and protect the secret files.
ConvertOptions completed(ConvertOptions options);

/// The path to write to. Refuses to replace the input without `inPlace`. An empty `input` is no file.
std::filesystem::path resolveOutput(const std::filesystem::path& input, const std::filesystem::path& output,
                                    bool inPlace);

inline bool isExport(const Format* format) { return format != nullptr && traitsOf(*format).isForExchange; }

/// Refuses the options that this format cannot follow. Null stands for OpenSceneGraph's own formats.
void requireFitFor(const Format* format, const ConvertOptions& options);

/// The error, with the option that gets past it.
Error withWayOut(const Error& error, const ConvertOptions& options);

/// Empty unless the edits place a scene by a translation alone, which keeps its place on the map.
std::optional<Vec3d> translationOf(const edit::Edits& edits);

/// Refuses to recentre a survey's tile in place without the tile that loads it, which would move it on the map.
void requireRootToRecentre(const Registry& registry, const std::filesystem::path& tile, const ConvertOptions& options);

bool isOwnFileOfImage(const FileReference& reference);

/// Whether a name that led to a file `before` leads to none `after`. One that leads to another file is an Error, or a
/// warning where that may be the same file converted.
bool isOutOfReach(const FileReference& reference, const FileFinder& before, const FileFinder& after,
                  const ConvertOptions& options, const WarningSink& onWarning);

/// ConvertOptions::schemaOutput, which is written last and so is checked first.
class SchemaOutput {
public:
    SchemaOutput(const Registry& registry, const std::filesystem::path& file, const std::filesystem::path& input,
                 const std::filesystem::path& output);

    /// Whether a file with other content is there.
    bool replacesAFile() const;
    void write() const;

private:
    std::filesystem::path file_;
    std::string content_;
};

/// One scene on its way. Call the steps in their order.
class Conversion {
public:
    /// `output` is empty for memory. `tree` is the folder that is being converted, by jobs that run side by side.
    Conversion(const Registry& registry, const ConvertOptions& options, std::filesystem::path output,
               std::shared_ptr<Sources> sources, const WarningSink& onWarning,
               std::optional<std::filesystem::path> tree = {});

    /// For the files of this result. Warnings without a file get this name.
    ReadOptions readOptions(const std::string& name) const;

    void read(const Source& input);
    /// In place of what was read. `name` is what messages call it.
    void take(Document document, std::string name);
    /// Returns whether any edit has matched.
    bool editByName(edit::NamedEditor& editor);
    /// All but those by name. `ignoresMetadata` is for a tile whose metadata.xml is recentred too, and which so need
    /// not state its new origin.
    void edit(edit::Edits edits, bool ignoresMetadata = false);
    /// Carries out `images` and `copyAssets`. A scene that is encrypted on its own takes its images inside.
    void placeAssets();
    void write(WriteContext context);
    Bytes writeToMemory();

    const Document& document() const { return document_; }
    std::vector<FileReference> references() const { return references_.references(); }
    bool hasUnknownObjects() const { return references_.hasUnknownObjects(); }
    const Format& format() const;
    Encryption encryption() const { return encryptionFor(document_, writing_); }
    bool isEncryptedAlone() const;
    /// Whether the output will hold the named file, or bring a copy along.
    bool carries(const FileReference& reference) const;

private:
    bool takesImagesInside() const { return writing_.encryptWith && !tree_ && isEncryptedAlone(); }
    void requirePlaceForSideFiles() const;
    void chooseBinaryForm();

    const Registry& registry_;
    const ConvertOptions& options_;
    const std::filesystem::path output_;
    const std::shared_ptr<Sources> sources_;
    const std::optional<std::filesystem::path> tree_;
    WriteOptions writing_;

    std::string name_;
    Document document_;
    FileReferenceIndex references_;
};

ConvertOptions asConvertOptions(const RekeyOptions& options);

}  // namespace osgserial
#pragma GCC visibility pop
