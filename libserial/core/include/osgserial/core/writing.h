#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/document.h>
#include <osgserial/core/encryption.h>
#include <osgserial/core/error.h>
#include <osgserial/core/lighting.h>
#include <osgserial/core/limits.h>
#include <osgserial/core/schema.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Format;
class Registry;

/// A file that belongs beside the output.
struct SideFile {
    std::filesystem::path name;  ///< Relative to the output's folder, and never outside it.
    Bytes content;
};

/// Adds a side file under the wanted name, or with a checksum in it if a different file has that name, in the list or
/// in `folder`, or with `namesByContent`, which is for when what is there says nothing. Returns the name.
std::filesystem::path addSideFile(std::vector<SideFile>& sideFiles, const std::filesystem::path& folder,
                                  std::filesystem::path name, Bytes content, bool namesByContent = false);

enum class MeshCompression : std::uint8_t { None, Meshopt, Draco };

enum class TextureFormat : std::uint8_t { Keep, Jpeg, Png, Webp };

/// With none of these set, nothing changes but the encoding.
struct WriteOptions {
    /// The name of a Format, such as "osgb". Empty: the one for the path's extension, or in memory the document's.
    std::string format = {};
    /// A CompressorChain such as "zlib", or "none". Binary compresses its payload, and any other format the whole file.
    /// A path that ends in .gz or .zst compresses the whole file too.
    std::optional<std::string> compressor = {};
    std::optional<int> level = {};
    /// Record an MD5 digest in the header. Empty: if the document's file had one.
    std::optional<bool> checksum = {};
    /// Encrypt the file; see encryption.h. Null: if the document's file was, and with the same secret. An encrypted
    /// file has side files only in a sealed folder, where they are encrypted too.
    std::shared_ptr<Keyring> encryptWith = {};
    /// Write a plain file although the document's was encrypted.
    bool decrypt = false;
    /// Write the layout that the OpenSceneGraph release with this file version reads.
    std::optional<int> targetVersion = {};
    /// Write these versions of custom domains, instead of those that the document has.
    std::vector<Domain> domains = {};
    /// Warn, instead of failing, about what the file has no place for. Replace the document's own file even if that
    /// holds more than the document does.
    bool allowLoss = false;
    /// Fail, instead of warning, about what an exchange format such as glTF has no place for, and about unknown content
    /// that the file would hide from its application.
    bool strict = false;
    /// Let an exchange format take in textures from outside the document's folder and OSG_FILE_PATH.
    bool allowOutside = false;
    /// Let an exchange format keep the coordinates as they are, instead of turning Z-up into Y-up.
    bool keepsAxes = false;
    /// Which surfaces an exchange format marks as unlit.
    Lighting lighting = Lighting::Auto;
    /// For glTF.
    MeshCompression meshCompression = MeshCompression::None;
    /// How far that may move a vertex, in the scene's units. Empty: a millimetre, or less for a small model.
    std::optional<double> meshPrecision = {};
    /// What a model's textures are stored as.
    TextureFormat textureFormat = TextureFormat::Keep;
    /// Read the result back and compare it with the document, before anything is put in place.
    bool verify = false;
    /// The field order of a schema file, for binary. The document's embedded schema takes precedence.
    std::optional<Schema> schema = {};
    /// Written together with the output, and under the same guarantees.
    std::vector<SideFile> sideFiles = {};
    /// For large files; 0 is one for each core. The bytes written do not depend on it.
    unsigned threads = 0;
    Limits limits = {};
    std::function<void(const Warning&)> onWarning = {};
};

/// The file appears whole or not at all, and so do its side files, which never replace a different file. It is no more
/// readable than the document's sources, and replaces none of them but the document's own file. Throws Error.
void writeDocument(const Registry& registry, const Document& document, const std::filesystem::path& path,
                   const WriteOptions& options = {});

/// The same file in memory. It is complete by itself, and has no side files.
Bytes writeToMemory(const Registry& registry, const Document& document, const WriteOptions& options = {});

/// How the calls above encrypt this document.
Encryption encryptionFor(const Document& document, const WriteOptions& options);

/// The one called `format`, or if that is empty the one for the path's extension, in any letter case. In scene.osgt.gz
/// that is osgt.
const Format& formatFor(const Registry& registry, std::string_view format, const std::filesystem::path& path = {});

}  // namespace osgserial
#pragma GCC visibility pop
