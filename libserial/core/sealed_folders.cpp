#include <osgserial/core/error.h>
#include <osgserial/core/sealed_folders.h>

#include <algorithm>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

using Folder = SealedFolders::Folder;

fs::path realPathTo(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical("." / path, error);
    return real.has_filename() ? real : real.parent_path();
}

bool liesBelow(const fs::path& folder, const fs::path& file) {
    return std::ranges::mismatch(folder, file).in1 == folder.end();
}

/// Also if a link on the way leads out of it again.
bool leadsThrough(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    for (fs::path step = fs::absolute(file, error); step.has_relative_path(); step = step.parent_path()) {
        if (step.filename() == "..") return liesBelow(folder, realPathTo(step));
        if (liesBelow(folder, realPathTo(step))) return true;
    }
    return false;
}

std::optional<FolderSeal> sealOn(const fs::path& file) {
    const std::optional<Envelope> envelope = envelopeOfFile(file);
    return envelope ? envelope->seal : std::nullopt;
}

bool isStranger(const Folder& folder, const fs::path& file, const std::optional<FolderSeal>& seal) {
    return !(seal && SealedFolders::folderOf(file, *seal) == folder) && leadsThrough(folder.path, file);
}

[[noreturn]] void refuseStranger(const Folder& folder, const fs::path& file, const std::optional<FolderSeal>& seal) {
    const std::string name = inQuotes(file.filename().string());
    const std::string fact = seal && seal->folder == folder.id ? " was sealed as " + inQuotes(seal->name)
                             : envelopeOfFile(file)            ? " was encrypted elsewhere"
                                                               : " is not encrypted";
    throw Error(ErrorCode::NotSealed,
                Diagnostic{name + fact + ", but its folder " + inQuotes(folder.path.filename().string()) +
                               " is sealed as a whole; take it out, or if you trust it, convert that folder with "
                               "--in-place --encrypt",
                           file.string()});
}

}  // namespace

std::optional<Folder> SealedFolders::folderOf(const fs::path& file, const FolderSeal& seal) {
    const std::string path = realPathTo(file).string();
    if (!path.ends_with("/" + seal.name)) return std::nullopt;
    return Folder{fs::path(path.substr(0, path.size() - seal.name.size())).parent_path(), seal.folder};
}

/// A program may run for long enough to see a folder decrypted.
bool SealedFolders::Known::isOutdated() const {
    if (witness.empty()) return false;
    const std::optional<FolderSeal> seal = sealOn(witness);
    return !seal || folderOf(witness, *seal) != folder;
}

void SealedFolders::add(const fs::path& folder, const FolderSeal::Id& id) {
    const std::lock_guard lock(mutex_);
    known_.insert(known_.begin(), Known{Folder{realPathTo(folder), id}});
}

std::optional<FolderSeal> SealedFolders::sealFor(const fs::path& file) {
    const std::lock_guard lock(mutex_);
    if (known_.empty()) return std::nullopt;
    const fs::path path = realPathTo(file);
    const Folder* outermost = nullptr;
    for (const Known& each : known_) {
        const bool isWider = outermost == nullptr || !liesBelow(outermost->path, each.folder.path);
        if (isWider && liesBelow(each.folder.path, path) && !each.isOutdated()) outermost = &each.folder;
    }
    if (outermost == nullptr) return std::nullopt;
    return FolderSeal{outermost->id, path.lexically_relative(outermost->path).string()};
}

void SealedFolders::check(const fs::path& file, const std::optional<FolderSeal>& seal) {
    const std::lock_guard lock(mutex_);
    checkWhileLocked(file, seal);
}

void SealedFolders::checkWhileLocked(const fs::path& file, const std::optional<FolderSeal>& seal) {
    if (admitsAll_ || known_.empty()) return;
    const std::optional<Folder> own = seal ? folderOf(file, *seal) : std::nullopt;
    const auto isOwn = [&](const Known& each) { return !each.witness.empty() && each.folder == own; };
    if (std::ranges::any_of(known_, isOwn)) return;
    for (const Known& each : known_) {
        if (!each.witness.empty() && isStranger(each.folder, file, seal) && !each.isOutdated())
            refuseStranger(each.folder, file, seal);
    }
}

void SealedFolders::learn(const fs::path& file, const std::optional<FolderSeal>& seal) {
    const std::optional<Folder> folder = seal ? folderOf(file, *seal) : std::nullopt;
    std::error_code error;
    const fs::path path = fs::absolute(file, error);
    const std::lock_guard lock(mutex_);
    checkWhileLocked(file, seal);  // Another thread may have learnt of its folder meanwhile.
    const auto isKnown = [&](const Known& each) { return !each.witness.empty() && each.folder == folder; };
    if (folder && std::ranges::none_of(known_, isKnown)) {
        for (const auto& [place, earlier] : opened_) {
            const std::optional<FolderSeal> other = sealOn(earlier);
            if (!admitsAll_ && isStranger(*folder, earlier, other) && fs::exists(earlier, error))
                refuseStranger(*folder, earlier, other);
        }
        known_.push_back({*folder, path});
    }
    opened_.try_emplace(path.parent_path(), path);
}

void SealedFolders::admitAll() {
    const std::lock_guard lock(mutex_);
    admitsAll_ = true;
}

}  // namespace osgserial
