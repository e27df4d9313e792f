#include "sealed_tree.h"

#include <osgserial/assets/envelope_census.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/core/cryptography.h>
#include <osgserial/core/paths.h>

#include <algorithm>
#include <set>

namespace osgserial {
namespace fs = std::filesystem;

using SealedFolder = SealedFolders::Folder;

TreeSealing::TreeSealing(const FolderRequest& request, const TreeLayout& layout, TreeListing files)
    : request_(request),
      layout_(layout),
      files_(std::move(files)),
      keys_(request.keys()),
      marker_(layout.input / markerName) {
    const bool isWholeFolder = layout.rootScene.empty();
    // Before the census: if that finds no seal, no other shard had changed a size by then.
    const FolderSeal::Id id = request.encrypts() && isWholeFolder ? newId() : FolderSeal::Id();
    std::error_code error;
    if (request.options.inPlace && (request.encrypts() || (request.decrypts() && fs::exists(marker_, error))))
        keys_->folders().admitAll();

    EnvelopeCensus census;
    forEachInput([&](const fs::path& file) { census.add(file); });
    hasSecrets_ = request.encrypts() || !census.isEmpty();
    if (!hasSecrets_ && !request.decrypts() && (request.rekeys || !request.options.secretFiles.empty()))
        refuse("nothing here is encrypted; to encrypt it, convert it and add --encrypt", request.input);
    if (request.rekeys) requireEveryFileToOpen();
    // A mistyped password must not be what the other files are encrypted with.
    const Folders folders =
        request.rekeys ? census.folders() : census.open(keys_, request.options.read.limits, !request.encrypts());

    const auto isInside = [&](const SealedFolder& each) { return realNameInTree(layout.input, each.path).has_value(); };
    needsMarker_ =
        request.options.inPlace && request.decrypts() && isWholeFolder && std::ranges::any_of(folders, isInside);
    if (needsMarker_) requireNoStrangers();
    if (!request.decrypts() && isWholeFolder) sealOutputs(folders, id);
}

void TreeSealing::forEachInput(const std::function<void(const fs::path&)>& visit) const {
    files_([&](const TreeEntry& entry) {
        const fs::path file = layout_.input / entry.name;
        if (entry.kind == TreeEntry::Kind::File && !request_.holdsSecret(file)) visit(file);
    });
}

/// One that opened with neither secret would be left behind under a third.
void TreeSealing::requireEveryFileToOpen() const {
    const auto check = [&](const TreeEntry& entry, const WarningSink& /*onWarning*/) -> BatchConclusion {
        const fs::path file = layout_.input / entry.name;
        try {
            if (!request_.holdsSecret(file)) request_.newSources()->read(file);
        } catch (const Error& error) {
            const bool isRekeyed =
                request_.options.inPlace && error.code() != ErrorCode::NotSealed && request_.opensAsOutput(file);
            if (!isRekeyed) throw;
        }
        return [] {};
    };
    const auto files = [this](const TreeVisitor& visit) {
        files_([&](const TreeEntry& entry) {
            if (entry.kind == TreeEntry::Kind::File) visit(entry);
        });
    };
    runBatch(layout_.input, files, check,
             {.jobs = 1, .onProgress = request_.folder.batch.onProgress, .onFailure = [](const FileFailure& failure) {
                  throw Error(failure.error);
              }});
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
    if (!request_.folder.shard) return FolderSeal::newId();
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
                                (layout_.format == nullptr || !isImageCopy(path, *request_.newSources()));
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
    if (request_.options.inPlace && whole != inputs.end() &&
        !(request_.encrypts() && isSameFile(whole->path, layout_.input)))
        return outputs.add(whole->path, whole->landmarks, whole->id);
    if (request_.options.inPlace && request_.encrypts()) return outputs.add(layout_.input, landmarks(), id);
    if (whole != inputs.end() || request_.encrypts())
        return outputs.add(layout_.output, landmarks(), sealOfEarlierOutput().value_or(id));
    for (const SealedFolder& part : inputs) {
        std::vector<std::string> renamed = part.landmarks;
        for (std::string& each : renamed) each = layout_.withNewExtension(each);
        if (request_.options.inPlace) {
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
        if (!envelope && (request_.encrypts() || !FileVersion::of(layout_.input / entry.name)))
            refuse("this plain file would stay in the encrypted result; give a new or empty folder as OUT",
                   file.string());
        if (id || !envelope || !envelope->seal || !tried.insert(envelope->seal->folder).second) return;
        if (request_.opensAsOutput(file)) id = envelope->seal->folder;
    });
    return id;
}

void TreeSealing::begin() const {
    MemorySink nowhere;  // A missing secret is one error.
    if (request_.options.write.encryptWith) request_.keysOfOutput()->encrypt({}, nowhere);
    if (needsMarker_) writeFile(marker_, {});
}

void TreeSealing::finish() const {
    std::error_code error;
    if (!request_.options.inPlace || !(request_.encrypts() || request_.decrypts()) || !fs::exists(marker_, error))
        return;
    bool isMixed = false;
    forEachInput(
        [&](const fs::path& file) { isMixed = isMixed || envelopeOfFile(file).has_value() != request_.encrypts(); });
    if (!isMixed) fs::remove(marker_, error);
}

}  // namespace osgserial
