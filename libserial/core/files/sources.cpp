#include <osgserial/core/input_file.h>
#include <osgserial/core/sealed_folders.h>
#include <osgserial/core/sources.h>

#include <algorithm>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

fs::path absolutePathOf(const fs::path& path) {
    std::error_code error;
    return fs::absolute(path, error);
}

}  // namespace

Sources::Sources(std::shared_ptr<Keyring> keys, const Limits& limits, std::shared_ptr<const Resolver> resolver,
                 NameEncoding names, PlaceOverride place)
    : keys_(std::move(keys)),
      limits_(limits),
      names_(std::move(names)),
      place_(std::move(place)),
      fileSystem_(std::make_shared<FileSystem>(std::move(resolver))) {}

std::shared_ptr<Sources> Sources::forAnotherResult() const {
    auto other = std::make_shared<Sources>(keys_, limits_, nullptr, names_, place_);
    other->fileSystem_ = fileSystem_;
    other->caches_ = caches_;
    const std::lock_guard lock(mutex_);
    other->folders_ = folders_;
    other->protected_ = protected_;
    return other;
}

void* Sources::cacheOf(std::type_index type, std::shared_ptr<void> (*create)()) const {
    const std::lock_guard lock(caches_->mutex);
    std::shared_ptr<void>& cache = caches_->byType[type];
    if (!cache) cache = create();
    return cache.get();
}

void Sources::addFolder(const fs::path& folder) {
    const fs::path named = folder.empty() ? "." : folder;
    const std::lock_guard lock(mutex_);
    if (std::ranges::find(folders_, named) == folders_.end()) folders_.push_back(named);
}

std::vector<fs::path> Sources::folders() const {
    const std::lock_guard lock(mutex_);
    return folders_;
}

Bytes Sources::read(const fs::path& path) try {
    const auto decrypted = [&](ByteView file) {
        Bytes plain;
        if (decrypt(file, path, plain).data() == file.data()) plain.assign(file.begin(), file.end());
        return plain;
    };
    add(path);
    return files().isDisk() ? InputFile(path).parse(decrypted) : decrypted(files().read(path));
} catch (const Error& error) {
    throw error.inFile(path.string());
}

void Sources::add(const fs::path& path) {
    const std::optional<FileVersion> version = files().isDisk() ? FileVersion::of(path) : std::nullopt;
    if (!version) return;
    const File file{*version, Audience::of(path)};
    const std::lock_guard lock(mutex_);
    files_.try_emplace(absolutePathOf(path), file);
}

ByteView Sources::decrypt(ByteView file, const fs::path& path, Bytes& storage) try {
    const std::optional<Envelope> envelope = envelopeOf(file);
    const std::optional<FolderSeal> seal = envelope ? envelope->seal : std::nullopt;
    const bool hasPlace = keys_ && !path.empty();
    if (hasPlace && files().isDisk()) keys_->folders().check(path, seal);
    if (isEncrypted(file)) {
        if (!keys_) throw Error(ErrorCode::KeyNeeded, "the file is encrypted, and ReadOptions::keys is not set");
        file = storage = keys_->decrypt(file, limits_);
    }
    if (hasPlace) files().isDisk() ? keys_->folders().learn(path, seal) : checkSealInResolver(path, seal);

    const std::lock_guard lock(mutex_);
    if (envelope && !encryption_) encryption_ = {keys_, envelope->kind};
    return file;
} catch (const Error& error) {
    const std::lock_guard lock(mutex_);
    if (isAboutSecret(error) && !refusal_) refusal_ = error.inFile(path.string());
    throw;
}

/// SealedFolders looks at the disk. A resolver's files are held to each other: below the folder that one was sealed
/// with, all must be sealed with that folder, under the names that they have.
void Sources::checkSealInResolver(const fs::path& path, const std::optional<FolderSeal>& seal) {
    const std::string file = files().realPathOf(path).string();
    std::pair<std::string, FolderSeal::Id> own;
    if (seal && file.ends_with("/" + seal->name)) own = {file.substr(0, file.size() - seal->name.size()), seal->folder};

    const auto requireOutside = [](const std::string& folder, const std::string& stranger) {
        if (folder.empty() || !stranger.starts_with(folder)) return;
        throw Error(ErrorCode::NotSealed,
                    Diagnostic{"this file lies in a folder that is sealed as a whole, and is no part of it", stranger});
    };
    const std::lock_guard lock(mutex_);
    const bool isNew = !bySeal_.contains(own);
    for (const auto& [other, members] : bySeal_) {
        // One sealed folder may lie in another.
        if (other.first.size() >= own.first.size() && other != own) requireOutside(other.first, file);
        if (!isNew || other.first.size() > own.first.size()) continue;
        for (const std::string& member : members) requireOutside(own.first, member);
    }
    std::vector<std::string>& members = bySeal_[own];
    const auto place = std::ranges::lower_bound(members, file);
    if (place == members.end() || *place != file) members.insert(place, file);
}

void Sources::restrictTo(const Audience& audience) {
    const std::lock_guard lock(mutex_);
    restriction_ = restriction_ & audience;
}

void Sources::addMissing() {
    const std::lock_guard lock(mutex_);
    lacksFile_ = true;
}

void Sources::protect(const fs::path& path, std::string role) {
    const std::lock_guard lock(mutex_);
    if (const std::optional<FileVersion> version = FileVersion::of(path))
        protected_.emplace_back(*version, std::move(role));
}

bool Sources::isProtected(const fs::path& path) const {
    const std::optional<FileVersion> version = FileVersion::of(path);
    const std::lock_guard lock(mutex_);
    return std::ranges::any_of(protected_, [&](const auto& each) { return each.first == version; });
}

void Sources::allowReplacing(const fs::path& path, const std::optional<FileVersion>& version) {
    const std::lock_guard lock(mutex_);
    original_ = absolutePathOf(path);
    originalVersion_ = version;
}

bool Sources::isOriginal(const fs::path& path) const {
    const std::lock_guard lock(mutex_);
    std::error_code error;
    return originalVersion_ && fs::equivalent(path, original_, error);
}

void Sources::requireReplaceable(const fs::path& output) const {
    const std::optional<FileVersion> version = FileVersion::of(output);
    if (!version) return;
    const auto refuse = [&](const std::string& reason) {
        throw Error(ErrorCode::Misuse, Diagnostic{reason, output.string()});
    };
    const bool replacesOriginal = isOriginal(output);
    const std::lock_guard lock(mutex_);
    if (replacesOriginal && version == originalVersion_) return;
    if (replacesOriginal) refuse("something else has changed this file since it was read; start again");
    for (const auto& [path, file] : files_) {
        if (file.version == version) refuse("this is one of the inputs too; give the output another name");
    }
    for (const auto& [guarded, role] : protected_) {
        if (guarded == version) refuse(role + ", so it cannot be an output");
    }
}

Audience Sources::audience(const fs::path& output) const {
    const bool replacesOriginal = isOriginal(output);
    const std::lock_guard lock(mutex_);
    Audience common = restriction_;
    for (const auto& [path, file] : files_) {
        if (!replacesOriginal || path != original_) common = common & file.audience;
    }
    return common;
}

Encryption Sources::encryption() const {
    const std::lock_guard lock(mutex_);
    return encryption_;
}

Audience Sources::audienceOfPlainOutput() const { return encryption() ? Audience::ownerOnly() : audience(); }

std::optional<Error> Sources::refusal() const {
    const std::lock_guard lock(mutex_);
    return refusal_;
}

std::optional<std::map<fs::path, FileVersion>> Sources::versions() const {
    const std::lock_guard lock(mutex_);
    if (lacksFile_) return std::nullopt;
    std::map<fs::path, FileVersion> versions;
    for (const auto& [path, file] : files_) versions.emplace(path, file.version);
    return versions;
}

}  // namespace osgserial
