#pragma once

#include <osgserial/core/sealed_folders.h>

#include "tree_layout.h"

namespace osgserial {

/// What the conversion of a tree must settle about encryption before its first file, and after its last.
class TreeSealing {
public:
    /// While it is in a folder, the plain files there are those that a run in place has decrypted.
    static constexpr std::string_view markerName = ".osgserial-decrypting";

    /// Writes nothing. Throws Error for a wrong secret, or if the result would mix secrets, or plain files with sealed.
    TreeSealing(const FolderRequest& request, const TreeLayout& layout, TreeListing files);

    /// Whether any input or output is encrypted.
    bool hasSecrets() const { return hasSecrets_; }
    void begin() const;
    void finish() const;

private:
    using Folders = std::vector<SealedFolders::Folder>;

    void forEachInput(const std::function<void(const std::filesystem::path&)>& visit) const;
    void requireEveryFileToOpen() const;
    void requireNoStrangers() const;
    FolderSeal::Id newId() const;
    std::vector<std::string> landmarks() const;
    void sealOutputs(const Folders& inputs, const FolderSeal::Id& newId) const;
    std::optional<FolderSeal::Id> sealOfEarlierOutput() const;

    const FolderRequest& request_;
    const TreeLayout& layout_;
    const TreeListing files_;
    const std::shared_ptr<Keyring> keys_;
    const std::filesystem::path marker_;
    bool hasSecrets_ = false;
    bool needsMarker_ = false;
};

}  // namespace osgserial
