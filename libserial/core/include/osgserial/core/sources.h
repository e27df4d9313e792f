#pragma once

#include <osgserial/core/encryption.h>
#include <osgserial/core/file_system.h>
#include <osgserial/core/files.h>
#include <osgserial/core/name_encoding.h>
#include <osgserial/core/place_override.h>

#include <map>
#include <mutex>
#include <typeindex>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// The files that one result is made from: a scene, and its tiles, textures and fonts. All reading goes through it, so
/// it knows what an output owes them. The output replaces none of them, is no more readable than any, and is encrypted
/// if one was. Threads may share it.
class Sources {
public:
    /// `keys` open the files that are encrypted. Without a resolver, files come from the disk.
    explicit Sources(std::shared_ptr<Keyring> keys = {}, const Limits& limits = {},
                     std::shared_ptr<const Resolver> resolver = {}, NameEncoding names = {}, PlaceOverride place = {});

    /// Sources that have read nothing yet, with the same settings, folders and protected files. They share files(), so
    /// that a folder of many scenes is listed once.
    std::shared_ptr<Sources> forAnotherResult() const;

    const std::shared_ptr<Keyring>& keys() const { return keys_; }
    const Limits& limits() const { return limits_; }
    const FileSystem& files() const { return *fileSystem_; }
    const NameEncoding& names() const { return names_; }
    const PlaceOverride& place() const { return place_; }

    /// What a reader keeps for the files that follow. It is shared as files() is, so `T` must be safe for threads.
    template <class T>
    T& cache() const {
        return *static_cast<T*>(cacheOf(typeid(T), []() -> std::shared_ptr<void> { return std::make_shared<T>(); }));
    }

    /// For a folder that the user has named as a whole. Any scene may take in the files below it, and the names of the
    /// scenes in it are also tried from its top.
    void addFolder(const std::filesystem::path& folder);
    std::vector<std::filesystem::path> folders() const;

    /// A whole file, decrypted. Throws Error.
    Bytes read(const std::filesystem::path& path);
    /// Counts a file that is read in another way.
    void add(const std::filesystem::path& path);
    /// The bytes of such a file, decrypted into `storage` if need be. `path` is empty if they lie in no folder. Throws
    /// Error, also if they do not belong in the sealed folder that holds them.
    ByteView decrypt(ByteView file, const std::filesystem::path& path, Bytes& storage);
    /// For what keeps others from the sources besides their own rights, such as those of their folder.
    void restrictTo(const Audience& audience);
    /// Notes that a file was wanted and is not there, so the result may change when it arrives.
    void addMissing();

    /// Keeps outputs from replacing a file whose content does not go into them. `role` is for the message, such as
    /// "this file holds the secret".
    void protect(const std::filesystem::path& path, std::string role);
    bool isProtected(const std::filesystem::path& path) const;
    /// Lets an output replace this one file, the original, as long as it has this version.
    void allowReplacing(const std::filesystem::path& path, const std::optional<FileVersion>& version);
    bool isOriginal(const std::filesystem::path& path) const;
    /// Throws Error if an output with this name would destroy a source, or a change that was made to the original.
    void requireReplaceable(const std::filesystem::path& output) const;

    /// Those who may read every source. An original that becomes `output` keeps its own rights, and does not count.
    Audience audience(const std::filesystem::path& output = {}) const;
    /// That of the first encrypted source; empty if there is none.
    Encryption encryption() const;
    /// For a picture or an extract, which no one but their owner may read if a source was encrypted.
    Audience audienceOfPlainOutput() const;
    /// The first time that a secret was missing or wrong, or a file was not authentic.
    std::optional<Error> refusal() const;

    /// As they were when they were first read, by absolute path. Empty if a file was missing.
    std::optional<std::map<std::filesystem::path, FileVersion>> versions() const;

private:
    struct File {
        FileVersion version;
        Audience audience;
    };

    struct Caches {
        std::mutex mutex;
        std::map<std::type_index, std::shared_ptr<void>> byType;
    };

    void* cacheOf(std::type_index type, std::shared_ptr<void> (*create)()) const;
    void checkSealInResolver(const std::filesystem::path& path, const std::optional<FolderSeal>& seal);

    const std::shared_ptr<Keyring> keys_;
    const Limits limits_;
    const NameEncoding names_;
    const PlaceOverride place_;
    std::shared_ptr<const FileSystem> fileSystem_;
    std::shared_ptr<Caches> caches_ = std::make_shared<Caches>();

    mutable std::mutex mutex_;
    std::map<std::filesystem::path, File> files_;
    std::vector<std::filesystem::path> folders_;
    /// Of a resolver's files that have been read, those sealed with each folder, and under an empty one all others.
    std::map<std::pair<std::string, FolderSeal::Id>, std::vector<std::string>> bySeal_;
    std::vector<std::pair<FileVersion, std::string>> protected_;
    std::filesystem::path original_;
    std::optional<FileVersion> originalVersion_;
    Audience restriction_;
    Encryption encryption_;
    std::optional<Error> refusal_;
    bool lacksFile_ = false;
};

}  // namespace osgserial
#pragma GCC visibility pop
