#pragma once

#include <osgserial/folders/folders.h>

#include <osgserial/folders/conversion.h>

#pragma GCC visibility push(default)
namespace osgserial {

/// What a run over a tree is asked to do.
struct FolderRequest {
    /// Ends a run that has not yet come to its files.
    struct Cancelled {};

    const Registry& registry;
    std::filesystem::path input;
    std::filesystem::path output;
    ConvertOptions options;  ///< Completed.
    const FolderOptions& folder;
    bool rekeys = false;  ///< Then `options.write.encryptWith` are for the encrypted files only.

    bool encrypts() const { return options.write.encryptWith && !rekeys; }
    bool decrypts() const { return options.write.decrypt; }
    bool changesEncryption() const { return options.write.encryptWith || decrypts(); }
    bool editsInPlace() const { return options.inPlace && options.edits != edit::Edits(); }
    bool isCancelled() const { return folder.batch.isCancelled && folder.batch.isCancelled(); }

    const std::shared_ptr<Keyring>& keys() const { return options.read.sources->keys(); }
    const std::shared_ptr<Keyring>& keysOfOutput() const {
        return options.write.encryptWith ? options.write.encryptWith : keys();
    }
    /// For one file's result.
    std::shared_ptr<Sources> newSources() const { return options.read.sources->forAnotherResult(); }
    bool holdsSecret(const std::filesystem::path& file) const;
    /// The temporary files of a killed run. A fresh one may belong to another shard that is at work.
    void removeLeftoversIn(const std::filesystem::path& place) const;
    /// Whether the file is encrypted, whole, and for the keys of the output.
    bool opensAsOutput(const std::filesystem::path& file) const;
    /// Whether the file that is named goes into the scene.
    bool embeds(const FileReference& reference) const {
        return options.images == ConvertOptions::Images::Embed && isOwnFileOfImage(reference);
    }

    /// Whether the file is a survey's metadata, whose origin must move the other way as its tiles are translated.
    bool recentres(const std::string& name) const;

    /// The options that can change a result, by which a run knows the work of one like it.
    std::string settings() const;
    /// Whether any of them asks for more than another encryption.
    bool changesContent() const;
    /// Then a scene in which nothing matches need not be written.
    bool onlyEditsByNameInPlace() const;
    std::string editName() const;
};

/// The same on every machine and in every build, as std::hash is not.
std::uint64_t portableHash(std::string_view text);

/// A pattern without a slash may fit any part of the name. One with a slash starts at the top, and `**` stands for any
/// number of folders. A pattern that fits a folder fits all that is in it.
bool matchesAny(const std::vector<std::string>& patterns, std::string_view name);

}  // namespace osgserial
#pragma GCC visibility pop
