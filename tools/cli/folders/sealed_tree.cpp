#include "sealed_tree.h"

#include <osgserial/assets/envelope_census.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/core/cryptography.h>

#include <algorithm>
#include <set>

namespace osgserial::cli {
namespace fs = std::filesystem;

using SealedFolder = SealedFolders::Folder;

TreeSealing::TreeSealing(const ConvertRequest& request, const TreeLayout& layout, TreeListing files)
    : request_(request),
      layout_(layout),
      files_(std::move(files)),
      keys_(request.reader.secret.forReading()),
      marker_(layout.input / markerName) {
    const bool isWholeFolder = layout.rootScene.empty();
    // Before the census: if that finds no seal, no other shard had changed a size by then.
    const FolderSeal::Id id = request.encrypt && isWholeFolder ? newId() : FolderSeal::Id();
    std::error_code error;
    if (request.inPlace && (request.encrypt || (request.decrypt && fs::exists(marker_, error))))
        keys_->folders().admitAll();

    EnvelopeCensus census;
    forEachInput([&](const fs::path& file) { census.add(file); });
    hasSecrets_ = request.encrypt || !census.isEmpty();
    if (!hasSecrets_ && !request.decrypt && (request.newSecret || request.reader.secret.namesAFile()))
        refuse("nothing here is encrypted; to encrypt it, convert it and add --encrypt", request.input);
    if (request.newSecret) requireEveryFileToOpen();
    // A mistyped password must not be what the other files are encrypted with.
    const Folders folders =
        request.newSecret ? census.folders() : census.open(keys_, request.reader.limits, !request.encrypt);

    const auto isInside = [&](const SealedFolder& each) { return realNameInTree(layout.input, each.path).has_value(); };
    needsMarker_ = request.inPlace && request.decrypt && isWholeFolder && std::ranges::any_of(folders, isInside);
    if (needsMarker_) requireNoStrangers();
    if (!request.decrypt && isWholeFolder) sealOutputs(folders, id);
}

void TreeSealing::forEachInput(const std::function<void(const fs::path&)>& visit) const {
    files_([&](const TreeEntry& entry) {
        const fs::path file = layout_.input / entry.name;
        if (entry.kind == TreeEntry::Kind::File && !request_.holdsSecret(file)) visit(file);
    });
}

/// One that opened with neither secret would be left behind under a third.
void TreeSealing::requireEveryFileToOpen() const {
    Progress progress;
    forEachInput([&](const fs::path& file) {
        progress.setStep("checking " + file.string());
        try {
            request_.reader.newSources()->read(file);
        } catch (const Error& error) {
            const bool isRekeyed = request_.inPlace && error.code() != ErrorCode::NotSealed &&
                                   opensWith(request_.newSecret->forWriting(), file, request_.reader.limits);
            if (!isRekeyed) throw;
        }
    });
}

/// Once the first file is plain, a file that never belonged could pass for a decrypted one.
void TreeSealing::requireNoStrangers() const {
    try {
        forEachInput([&](const fs::path& file) {
            const std::optional<Envelope> envelope = envelopeOfFile(file);
            keys_->folders().check(file, envelope ? envelope->seal : std::nullopt);
        });
    } catch (const Error&) {
        std::error_code error;
        if (!fs::exists(marker_, error)) throw;  // Else another shard has begun meanwhile.
    }
    keys_->folders().admitAll();
}

/// Shards must arrive at one ID by themselves. They take it from the names and sizes, which encryption does not hide.
FolderSeal::Id TreeSealing::newId() const {
    if (!request_.tree.shard) return FolderSeal::newId();
    FolderSeal::Id id{};
    files_([&](const TreeEntry& entry) {
        if (entry.kind == TreeEntry::Kind::File)
            id = Cryptography::get().md5({id, asBytes(entry.name + ' ' + std::to_string(entry.size))});
    });
    return id;
}

/// The first few names that OUT is sure to have at its top.
std::vector<std::string> TreeSealing::landmarks() const {
    constexpr std::size_t most = 4;
    std::vector<std::string> names;
    files_([&](const TreeEntry& entry) {
        if (names.size() == most || entry.name.find('/') != std::string::npos || entry.name.starts_with('.')) return;
        const fs::path path = layout_.input / entry.name;
        const bool isKeptFile = entry.kind == TreeEntry::Kind::File && !request_.holdsSecret(path) &&
                                (layout_.format == nullptr || !isImageCopy(path, *request_.reader.newSources()));
        if (isKeptFile) names.push_back(layout_.outputNameOf(entry.name));
        if (entry.kind == TreeEntry::Kind::Folder) names.push_back(entry.name);
    });
    return names;
}

/// What was sealed keeps its ID, and --encrypt seals all of OUT.
void TreeSealing::sealOutputs(const Folders& inputs, const FolderSeal::Id& newId) const {
    // A file that was copied into IN names IN as its folder too, but the keyring knows better.
    const bool isSealed = keys_->folders().sealFor(marker_).has_value();
    const auto holdsAll = [&](const SealedFolder& each) {
        return isSealed && realNameInTree(each.path, layout_.input);
    };
    const auto whole = std::ranges::find_if(inputs, holdsAll);
    const FolderSeal::Id id = whole != inputs.end() ? whole->id : newId;
    SealedFolders& outputs = request_.keysOfOutput()->folders();
    if (request_.inPlace && whole != inputs.end() && !(request_.encrypt && isSameFile(whole->path, layout_.input)))
        return outputs.add(whole->path, whole->landmarks, whole->id);
    if (request_.inPlace && request_.encrypt) return outputs.add(layout_.input, landmarks(), id);
    if (whole != inputs.end() || request_.encrypt)
        return outputs.add(layout_.output, landmarks(), sealOfEarlierOutput().value_or(id));
    for (const SealedFolder& part : inputs) {
        std::vector<std::string> renamed = part.landmarks;
        for (std::string& each : renamed) each = layout_.withNewExtension(each);
        if (request_.inPlace) {
            outputs.add(part.path, part.landmarks, part.id);
        } else if (const auto name = realNameInTree(layout_.input, part.path)) {
            outputs.add(layout_.output / *name, renamed, part.id);
        }
    }
}

/// Files under another secret get no say, so any of them that stay are strangers.
std::optional<FolderSeal::Id> TreeSealing::sealOfEarlierOutput() const {
    std::optional<FolderSeal::Id> id;
    std::set<FolderSeal::Id> tried;
    walkTree(layout_.output, [&](const TreeEntry& entry) {
        const fs::path file = layout_.output / entry.name;
        if (entry.kind != TreeEntry::Kind::File || request_.holdsSecret(file)) return;
        const std::optional<Envelope> envelope = envelopeOfFile(file);
        if (!envelope && (request_.encrypt || !FileVersion::of(layout_.input / entry.name)))
            refuse("this plain file would stay in the encrypted result; give a new or empty folder as OUT",
                   file.string());
        if (id || !envelope || !envelope->seal || !tried.insert(envelope->seal->folder).second) return;
        if (opensWith(request_.keysOfOutput(), file, request_.reader.limits)) id = envelope->seal->folder;
    });
    return id;
}

void TreeSealing::begin() const {
    MemorySink nowhere;  // A missing secret is one error.
    if (request_.encrypt || request_.newSecret) request_.keysOfOutput()->encrypt({}, nowhere);
    if (needsMarker_) writeFile(marker_, {});
}

void TreeSealing::finish() const {
    std::error_code error;
    if (!request_.inPlace || !(request_.encrypt || request_.decrypt) || !fs::exists(marker_, error)) return;
    bool isMixed = false;
    forEachInput(
        [&](const fs::path& file) { isMixed = isMixed || envelopeOfFile(file).has_value() != request_.encrypt; });
    if (!isMixed) fs::remove(marker_, error);
}

}  // namespace osgserial::cli
