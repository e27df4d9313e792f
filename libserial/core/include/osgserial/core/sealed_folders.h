#pragma once

#include <osgserial/core/encryption.h>

#include <map>
#include <mutex>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// The folders that were encrypted as a whole, as far as one Keyring has met them. Each file in such a folder bears its
/// FolderSeal, so the first that is opened tells which others do not belong. Threads may share it.
class SealedFolders {
public:
    struct Folder {
        std::filesystem::path path;  ///< With links followed.
        FolderSeal::Id id;
        std::vector<std::string> landmarks = {};
        bool operator==(const Folder& other) const { return path == other.path && id == other.id; }
    };

    /// The folder that a file was sealed with. Empty if the file has been renamed, or moved without that folder.
    static std::optional<Folder> folderOf(const std::filesystem::path& file, const FolderSeal& seal);

    /// From now on, each file that is encrypted into this folder bears its seal. `landmarks` are a few of the names
    /// that will be at its top. Without any, a file from there takes any folder that it is copied into for this one.
    void add(const std::filesystem::path& folder, std::vector<std::string> landmarks = {},
             const FolderSeal::Id& id = FolderSeal::newId());
    /// Empty if the file would lie in no sealed folder.
    std::optional<FolderSeal> sealFor(const std::filesystem::path& file);

    /// Throws ErrorCode::NotSealed if a plain file there would lie in a sealed folder.
    void requireUnsealed(const std::filesystem::path& file);

    /// Throws ErrorCode::NotSealed if a file with this seal, or none, does not belong where it lies.
    void check(const std::filesystem::path& file, const std::optional<FolderSeal>& seal);
    /// Remembers a file that has been opened. Throws the same if it shows that an earlier one did not belong.
    void learn(const std::filesystem::path& file, const std::optional<FolderSeal>& seal);
    /// Ends those errors, while a folder is being sealed or decrypted in place.
    void admitAll();

private:
    struct Known {
        Folder folder;
        std::filesystem::path witness = {};  ///< The file that said so; empty after add().

        std::vector<std::filesystem::path> extent = {};  ///< The folder, or what was copied into it from elsewhere.

        bool isOutdated() const;
        bool excludes(const std::filesystem::path& file, const std::optional<FolderSeal>& seal) const;
    };

    bool hasWitnessFor(const std::optional<Folder>& folder) const;
    void checkWhileLocked(const std::filesystem::path& file, const std::optional<FolderSeal>& seal);

    std::mutex mutex_;
    std::vector<Known> known_;
    std::map<std::filesystem::path, std::filesystem::path> opened_;  ///< One file for each folder that has any.
    bool admitsAll_ = false;
};

}  // namespace osgserial
#pragma GCC visibility pop
