#include <osgserial/core/error.h>
#include <osgserial/core/paths.h>
#include <osgserial/core/sealed_folders.h>

#include <algorithm>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

using Folder = SealedFolders::Folder;

bool liesBelow(const fs::path& folder, const fs::path& file) {
    return std::ranges::mismatch(folder, file).in1 == folder.end();
}

/// Also if a link on the way leads out of it again.
bool leadsThrough(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    for (fs::path step = fs::absolute(file, error); step.has_relative_path(); step = step.parent_path()) {
        if (step.filename() == "..") return liesBelow(folder, realPathOf(step));
        if (liesBelow(folder, realPathOf(step))) return true;
    }
    return false;
}

std::optional<FolderSeal> sealOn(const fs::path& file) {
    const std::optional<Envelope> envelope = envelopeOfFile(file);
    return envelope ? envelope->seal : std::nullopt;
}

/// A file, or one of the first few below a folder.
bool bearsSealOf(const Folder& folder, const fs::path& entry) {
    const auto isMember = [&](const fs::path& file) {
        const std::optional<FolderSeal> seal = sealOn(file);
        return seal && SealedFolders::folderOf(file, *seal) == folder;
    };
    constexpr int mostEntries = 16;
    std::error_code error;
    fs::recursive_directory_iterator below(entry, error);
    for (int i = 0; i < mostEntries && below != fs::recursive_directory_iterator(); ++i, below.increment(error)) {
        if (isMember(*below)) return true;
    }
    return isMember(entry);
}

/// What is copied out of the top of a sealed folder keeps its name, and would claim all of the folder that it lands in.
/// That is the sealed one only if it has the landmarks, or failing that is mostly sealed.
std::vector<fs::path> extentOf(const Folder& folder, const fs::path& witness) {
    std::error_code error;
    const auto isThere = [&](const std::string& name) {
        return fs::exists(fs::symlink_status(folder.path / name, error));
    };
    const bool wasAlone = folder.landmarks.size() == 1 && folder.path / folder.landmarks.front() == witness;
    if (std::ranges::all_of(folder.landmarks, isThere) && !wasAlone) return {folder.path};

    std::vector<fs::path> sealed;
    std::size_t others = 0;
    for (fs::directory_iterator entry(folder.path, error), end; entry != end; entry.increment(error)) {
        if (liesBelow(*entry, witness) || bearsSealOf(folder, *entry)) {
            sealed.push_back(*entry);
        } else {
            ++others;
        }
    }
    return sealed.size() > std::max<std::size_t>(others, 2) ? std::vector{folder.path} : sealed;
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
    const std::string path = realPathOf(file).string();
    if (!path.ends_with("/" + seal.name)) return std::nullopt;
    return Folder{fs::path(path.substr(0, path.size() - seal.name.size())).parent_path(), seal.folder, seal.landmarks};
}

/// A program may run for long enough to see a folder decrypted.
bool SealedFolders::Known::isOutdated() const {
    if (witness.empty()) return false;
    const std::optional<FolderSeal> seal = sealOn(witness);
    return !seal || folderOf(witness, *seal) != folder;
}

bool SealedFolders::Known::excludes(const fs::path& file, const std::optional<FolderSeal>& seal) const {
    if (witness.empty() || (seal && folderOf(file, *seal) == folder)) return false;
    return std::ranges::any_of(extent, [&](const fs::path& part) { return leadsThrough(part, file); }) && !isOutdated();
}

void SealedFolders::add(const fs::path& folder, std::vector<std::string> landmarks, const FolderSeal::Id& id) {
    const std::lock_guard lock(mutex_);
    known_.insert(known_.begin(),
                  Known{Folder{realPathOf(folder), id, std::move(landmarks)}, {}, {realPathOf(folder)}});
}

std::optional<FolderSeal> SealedFolders::sealFor(const fs::path& file) {
    const std::lock_guard lock(mutex_);
    if (known_.empty()) return std::nullopt;
    const fs::path path = realPathOf(file);
    const Folder* outermost = nullptr;
    for (const Known& each : known_) {
        const bool isWider = outermost == nullptr || !liesBelow(outermost->path, each.folder.path);
        const auto holdsFile = [&](const fs::path& part) { return liesBelow(part, path); };
        if (isWider && std::ranges::any_of(each.extent, holdsFile) && !each.isOutdated()) outermost = &each.folder;
    }
    if (outermost == nullptr) return std::nullopt;
    return FolderSeal{outermost->id, path.lexically_relative(outermost->path).string(), outermost->landmarks};
}

void SealedFolders::requireUnsealed(const fs::path& file) {
    const std::lock_guard lock(mutex_);
    for (const Known& each : known_) {
        if (admitsAll_ || !each.excludes(file, std::nullopt) || std::ranges::count(each.extent, realPathOf(file)) > 0)
            continue;
        throw Error(ErrorCode::NotSealed, Diagnostic{"a plain file cannot lie in the sealed folder " +
                                                         inQuotes(each.folder.path.filename().string()) +
                                                         "; write it elsewhere, or decrypt that folder as a whole",
                                                     file.string()});
    }
}

void SealedFolders::check(const fs::path& file, const std::optional<FolderSeal>& seal) {
    const std::lock_guard lock(mutex_);
    checkWhileLocked(file, seal);
}

bool SealedFolders::hasWitnessFor(const std::optional<Folder>& folder) const {
    return std::ranges::any_of(known_,
                               [&](const Known& each) { return !each.witness.empty() && each.folder == folder; });
}

void SealedFolders::checkWhileLocked(const fs::path& file, const std::optional<FolderSeal>& seal) {
    if (admitsAll_ || known_.empty()) return;
    if (seal && hasWitnessFor(folderOf(file, *seal))) return;
    for (const Known& each : known_) {
        if (each.excludes(file, seal)) refuseStranger(each.folder, file, seal);
    }
}

void SealedFolders::learn(const fs::path& file, const std::optional<FolderSeal>& seal) {
    const std::optional<Folder> folder = seal ? folderOf(file, *seal) : std::nullopt;
    std::error_code error;
    const fs::path path = fs::absolute(file, error);
    const std::lock_guard lock(mutex_);
    checkWhileLocked(file, seal);  // Another thread may have learnt of its folder meanwhile.
    if (folder && !hasWitnessFor(folder)) {
        Known found{*folder, path, extentOf(*folder, realPathOf(path))};
        for (const auto& [place, earlier] : opened_) {
            const std::optional<FolderSeal> other = sealOn(earlier);
            if (!admitsAll_ && found.excludes(earlier, other) && fs::exists(earlier, error))
                refuseStranger(*folder, earlier, other);
        }
        known_.push_back(std::move(found));
    }
    opened_.try_emplace(path.parent_path(), path);
}

void SealedFolders::admitAll() {
    const std::lock_guard lock(mutex_);
    admitsAll_ = true;
}

}  // namespace osgserial
