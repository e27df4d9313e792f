#pragma once

#include <osgserial/core/sealed_folders.h>

namespace osgserial {

/// The encrypted files of a tree, by the folder that they say they were sealed with.
class EnvelopeCensus {
public:
    void add(const std::filesystem::path& file);
    bool isEmpty() const { return groups_.empty(); }

    /// As the headers say, which nothing has verified.
    std::vector<SealedFolders::Folder> folders() const;
    /// Decrypts a sample of each group, and returns the folders that this confirms. Throws Error for a wrong secret.
    /// With `mayLeaveOne`, a single file that does not open is left to fail in its turn, which stops no other.
    std::vector<SealedFolders::Folder> open(const std::shared_ptr<Keyring>& keys, const Limits& limits,
                                            bool mayLeaveOne = true);

private:
    struct Group {
        std::optional<SealedFolders::Folder> folder;
        std::size_t count = 0;
        std::vector<std::filesystem::path> samples = {};
    };

    std::size_t files_ = 0;
    std::vector<Group> groups_;
};

}  // namespace osgserial
