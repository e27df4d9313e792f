#include "edit_journal.h"

#include <osgserial/core/cryptography.h>
#include <osgserial/core/hex.h>
#include <osgserial/core/input_file.h>

#include <algorithm>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

using JournalChange = JournalFile::Change;

std::string hexDigitsOf(ByteView bytes) {
    std::string digits(2 * bytes.size(), '\0');
    encodeHex(bytes, digits.data());
    return digits;
}

std::string digestOfFile(const fs::path& path) {
    return InputFile(path).parse([](ByteView bytes) { return hexDigitsOf(Cryptography::get().md5({bytes})); });
}

/// Slow, since options can hold the coordinates of a site that is encrypted, now or later.
std::string digestOfOptions(const std::string& options, std::size_t size) {
    Bytes digest(size);
    Cryptography::get().scrypt(asBytes(options), asBytes("osgserial edits"), {.log2Rounds = 14}, digest);
    return hexDigitsOf(digest);
}

std::string patternsOf(const FolderOptions& options) {
    std::string words;
    for (const std::string& pattern : options.include) words += " --include '" + pattern + "'";
    for (const std::string& pattern : options.exclude) words += " --exclude '" + pattern + "'";
    return words;
}

/// A run over other files must not take this one's edit for finished.
std::string scopeKeyOf(const FolderOptions& options, const TreeLayout& layout) {
    const std::string scope = layout.rootScene + patternsOf(options);
    return scope.empty() ? "" : "-" + std::to_string(portableHash(scope));
}

}  // namespace

EditJournal::EditJournal(const FolderRequest& request, const TreeLayout& layout, std::vector<JournalFile> others,
                         bool isSecret)
    : request_(request),
      options_(request.folder),
      editKey_(digestOfOptions(request.editName(), 8)),
      key_(editKey_ + scopeKeyOf(request.folder, layout)),
      shownOptions_(isSecret ? ""
                             : request.editName() +
                                   (layout.rootScene.empty() ? "" : " --recursive from " + layout.rootScene) +
                                   patternsOf(request.folder)),
      settings_(digestOfOptions(request.settings(), 4)),
      file_(layout.input) {
    isNew_ = startsAfresh();
    if (options_.resume) {
        others_ = std::move(others);
        if (!file_.edits().empty()) others_.push_back(file_);
    }
    if (!isNew_) noteResults(file_, *file_.find(key_));
    for (const JournalFile& other : others_) {
        for (const Edit& edit : other.edits()) {
            if (edit.key.starts_with(editKey_)) noteResults(other, edit);
        }
    }
}

void EditJournal::noteResults(const JournalFile& journal, const Edit& edit) {
    for (const auto& [name, changes] : edit.files) {
        // While the file still has its name, another like it may be its copy, or may have been like that before.
        const bool isRenamed = !FileVersion::of(journal.folder() / name);
        const Entry::State state = isRenamed ? Entry::State::EditedWithOtherSettings : Entry::State::Unknown;
        for (const JournalChange& change : changes) {
            if (change.after != change.before)
                results_.emplace(change.after, Entry{{}, change.before, state, change.isPlaced});
        }
    }
}

bool EditJournal::startsAfresh() const {
    const Edit* own = file_.find(key_);
    if (own != nullptr && (!own->isFinished || options_.resume)) return false;
    for (const Edit& other : file_.edits()) {
        // One that has changed nothing can be given up, unless its shards may be at work.
        if (!other.isFinished && (!other.files.empty() || options_.shard)) throw file_.errorFor(other);
    }
    if (own != nullptr && (options_.shard || !own->finishedShards.empty())) {
        refuse("every shard has finished this edit; add --resume, or delete this file to make it once more",
               file_.path().string());
    }
    return true;
}

bool EditJournal::isUnderWay() {
    const std::lock_guard guard(mutex_);
    file_.catchUp();
    const Edit* const own = file_.find(key_);
    if (own != nullptr && (!isNew_ || !own->isFinished)) return true;
    return std::ranges::any_of(others_, [&](const JournalFile& other) {
        return std::ranges::any_of(other.edits(), [&](const Edit& edit) { return edit.key.starts_with(editKey_); });
    });
}

void EditJournal::begin() {
    const std::lock_guard guard(mutex_);
    const File lock = file_.lock();
    if (startsAfresh()) file_.begin(lock, key_, shownOptions_);
    hasBegun_ = true;
}

EditJournal::Entry EditJournal::lookUp(const std::string& name) {
    // The file first: if another run has replaced it, that run's line is there by now.
    const std::string digest = digestOfFile(file_.folder() / name);
    const std::lock_guard guard(mutex_);
    file_.catchUp();
    Entry entry{name, digest};
    const Edit* const own = hasBegun_ || !isNew_ ? file_.find(key_) : nullptr;
    if (own != nullptr && consult(file_, *own, digest, entry)) return entry;
    for (const JournalFile& other : others_) {
        for (const Edit& edit : other.edits()) {
            if (edit.key.starts_with(editKey_) && consult(other, edit, digest, entry)) return entry;
        }
    }
    if (const auto result = results_.find(digest); result != results_.end()) entry = result->second;
    entry.name = name;
    return entry;
}

bool EditJournal::consult(const JournalFile& journal, const Edit& edit, const std::string& digest, Entry& entry) const {
    const bool isOwn = &journal == &file_;
    const std::string name =
        printable(isOwn ? entry.name : realNameInTree(journal.folder(), file_.folder() / entry.name).value_or(""));
    const auto file = edit.files.find(name);
    if (file == edit.files.end()) return false;

    for (const JournalChange& change : file->second) {
        if (change.after != digest || entry.state == Entry::State::Done) continue;
        const bool isDone = isOwn && change.settings == settings_;
        entry = {entry.name, change.before, isDone ? Entry::State::Done : Entry::State::EditedWithOtherSettings,
                 change.isPlaced};
    }
    if (entry.state != Entry::State::Untouched || std::ranges::count(file->second, digest, &JournalChange::before) > 0)
        return true;

    const auto madeIt = [&](const Edit& later) {
        return later.files.contains(name) &&
               std::ranges::count(later.files.at(name), digest, &JournalChange::after) > 0;
    };
    const std::span laterEdits(&edit + 1, journal.edits().data() + journal.edits().size());
    entry.state = std::ranges::any_of(laterEdits, madeIt) ? Entry::State::Done : Entry::State::Unknown;
    entry.isPlaced = file->second.back().isPlaced;
    return true;
}

void EditJournal::record(const Entry& entry, const fs::path& edited, bool isPlaced) {
    const JournalChange change{entry.original, digestOfFile(edited), settings_, isPlaced};
    const std::lock_guard guard(mutex_);
    file_.add(file_.lock(), key_, entry.name, change);
}

bool EditJournal::finish() {
    const std::lock_guard guard(mutex_);
    const File lock = file_.lock();
    const Edit* const own = file_.find(key_);
    if (own == nullptr || own->isFinished) return true;
    if (const std::optional<Shard>& shard = options_.shard) {
        file_.endShard(lock, key_, shard->name());
        for (unsigned number = 1; number <= shard->count; ++number) {
            if (!own->finishedShards.contains(Shard{number, shard->count}.name())) return true;
        }
    }
    const File compacted = file_.compact();
    if (request_.isCancelled()) return false;
    file_.end(compacted, key_);
    return true;
}

}  // namespace osgserial
