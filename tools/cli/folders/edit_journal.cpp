#include "edit_journal.h"

#include <osgserial/core/cryptography.h>
#include <osgserial/core/file_lock.h>
#include <osgserial/core/input_file.h>
#include <osgserial/core/text.h>

#include <algorithm>

#include "cli/interrupts.h"

namespace osgserial::cli {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view journalHeading = "osgserial edits 1";

std::string digestOf(ByteView bytes) {
    std::string digits;
    for (const std::uint8_t byte : Cryptography::get().md5({bytes}))
        digits += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
    return digits;
}

std::string_view takeWord(std::string_view& line) {
    const std::string_view word = line.substr(0, line.find(' '));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    return word;
}

std::string fileLine(const std::string& key, const auto& change, const std::string& name) {
    return join({"file", key, change.before, change.after, change.settings, change.isPlaced ? "1" : "0", name}, " ");
}

}  // namespace

std::optional<Error> unfinishedEditIn(const fs::path& folder) { return EditJournal(folder).unfinishedEdit(); }

EditJournal::EditJournal(fs::path folder) : folder_(std::move(folder)), path_(folder_ / fileName) { catchUp(); }

EditJournal::EditJournal(fs::path folder, const Run& run, const TreeOptions& options) : EditJournal(std::move(folder)) {
    key_ = digestOf(asBytes(run.edit));
    shownOptions_ = run.isSecret ? "" : printable(run.edit);
    settings_ = digestOf(asBytes(run.settings)).substr(0, 8);
    resumes_ = options.resume;
    shard_ = options.shard;
    if (startsAfresh()) std::erase_if(edits_, [&](const Edit& edit) { return edit.key == key_; });
}

EditJournal::Edit* EditJournal::find(std::string_view key) {
    const auto edit = std::ranges::find(edits_, key, &Edit::key);
    return edit != edits_.end() ? &*edit : nullptr;
}

std::optional<Error> EditJournal::unfinishedEdit() const {
    const auto edit = std::ranges::find(edits_, false, &Edit::isFinished);
    if (edit == edits_.end()) return std::nullopt;
    const std::string options = edit->options.empty() ? "its options" : edit->options;
    return Error(ErrorCode::Misuse, Diagnostic{"only some of its files have had an edit in place; convert it with "
                                               "--in-place and " +
                                                   options + " again to finish that",
                                               folder_.string()});
}

bool EditJournal::startsAfresh() {
    const Edit* own = find(key_);
    if (own != nullptr && (!own->isFinished || resumes_)) return false;
    if (const std::optional<Error> other = unfinishedEdit()) throw Error(*other);
    if (own != nullptr && shard_)
        refuse("every shard has finished this edit; add --resume, or delete this file to make it once more",
               path_.string());
    return true;
}

void EditJournal::begin() {
    const std::lock_guard guard(mutex_);
    hasBegun_ = true;
    parsed_ = {};
    const FileDescriptor file = lock();
    if (parsed_.size == 0) append(file, std::string(journalHeading));
    if (startsAfresh()) append(file, "begin " + key_ + " " + shownOptions_);
}

EditJournal::Entry EditJournal::lookUp(const std::string& name) {
    // The file first: if another run has replaced it, that run's line is there by now.
    const std::string now = InputFile(folder_ / name).parse(digestOf);
    const std::lock_guard guard(mutex_);
    if (hasBegun_) catchUp();
    Entry entry{printable(name), now};
    Edit* const own = find(key_);
    if (own == nullptr || !own->files.contains(entry.name)) return entry;

    const std::vector<Change>& changes = own->files.at(entry.name);
    for (const Change& change : changes) {
        if (change.after != now || entry.state == Entry::State::Done) continue;
        entry.original = change.before;
        entry.state = change.settings == settings_ ? Entry::State::Done : Entry::State::EditedWithOtherSettings;
    }
    if (entry.state != Entry::State::Untouched || std::ranges::count(changes, now, &Change::before) > 0) return entry;

    for (const Edit& later : std::span(own + 1, edits_.data() + edits_.size())) {
        const auto file = later.files.find(entry.name);
        if (file != later.files.end() && std::ranges::count(file->second, now, &Change::after) > 0)
            return {entry.name, now, Entry::State::Done};
    }
    refuse("it has changed since it got this edit, so it may have the edit or not; put back either version of it" +
           std::string(own->isFinished ? ", or leave out --resume to edit every file once more" : ""));
}

bool EditJournal::hasPlaced(const std::string& name) const {
    const auto own = std::ranges::find(edits_, key_, &Edit::key);
    if (own == edits_.end()) return false;
    const auto file = own->files.find(printable(name));
    if (file == own->files.end()) return false;
    const std::string now = InputFile(folder_ / name).parse(digestOf);
    return std::ranges::any_of(file->second, [&](const Change& each) { return each.isPlaced && each.after == now; });
}

void EditJournal::record(const Entry& entry, const fs::path& edited, bool isPlaced) {
    const Change change{entry.original, InputFile(edited).parse(digestOf), settings_, isPlaced};
    const std::lock_guard guard(mutex_);
    append(lock(), fileLine(key_, change, entry.name));
}

void EditJournal::finish() {
    const std::lock_guard guard(mutex_);
    const FileDescriptor file = lock();
    Edit* const own = find(key_);
    if (own == nullptr) return;
    if (shard_ && !own->isFinished) {
        append(file, "shard " + key_ + " " + shard_->name());
        for (unsigned number = 1; number <= shard_->count; ++number) {
            if (!own->finishedShards.contains(Shard{number, shard_->count}.name())) return;
        }
    }
    if (own->isFinished) return;
    // Whoever sees the run fail will start it again, so the last line comes as late as it can, and waits for no disk.
    const std::string text = compacted();
    writeFile(path_, asBytes(text));
    if (isAskedToStop()) return;
    parsed_.size = text.size();
    write(openLocked(path_, O_WRONLY), "end " + key_);
}

/// The same however often the runs were broken off.
std::string EditJournal::compacted() const {
    std::string text = std::string(journalHeading) + "\n";
    for (const Edit& edit : edits_) {
        text += "begin " + edit.key + "\n";
        for (const auto& [name, changes] : edit.files) {
            for (const Change& change : changes) text += fileLine(edit.key, change, name) + "\n";
        }
        if (edit.isFinished) text += "end " + edit.key + "\n";
    }
    return text;
}

FileDescriptor EditJournal::lock() {
    FileDescriptor file = openLocked(path_, O_RDWR | O_CREAT);
    if (!file.isOpen()) failOnFile(path_, "write");
    catchUp();
    return file;
}

/// Takes in the lines that have come since the last call. A last line without an end was torn by a power cut.
void EditJournal::catchUp() {
    const std::optional<FileVersion> version = FileVersion::of(path_);
    if (!version || version->inode != parsed_.inode) {
        edits_.clear();
        parsed_ = {.inode = version ? version->inode : 0};
    }
    if (!version || version->size <= parsed_.size) return;
    const InputFile file(path_);
    std::string_view rest = asText(file.bytes());
    rest.remove_prefix(std::min<std::size_t>(parsed_.size, rest.size()));
    for (std::size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
        parse(rest.substr(0, end));
        rest.remove_prefix(end + 1);
        parsed_.size += end + 1;
    }
}

void EditJournal::parse(std::string_view line) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (parsed_.size == 0 && line == journalHeading) return;
    const std::string_view kind = takeWord(line);
    const std::string key(takeWord(line));
    Edit* const edit = find(key);
    if (kind == "begin" && parsed_.size > 0) {
        std::erase_if(edits_, [&](const Edit& each) { return each.key == key; });
        edits_.push_back({key, std::string(line)});
    } else if (kind == "file" && edit != nullptr) {
        const Change change{std::string(takeWord(line)), std::string(takeWord(line)), std::string(takeWord(line)),
                            takeWord(line) == "1"};
        std::vector<Change>& changes = edit->files[std::string(line)];
        if (std::ranges::count(changes, change) == 0) changes.push_back(change);
    } else if (kind == "shard" && edit != nullptr) {
        edit->finishedShards.emplace(line);
    } else if (kind == "end" && edit != nullptr) {
        edit->isFinished = true;
    } else {
        throw Error(ErrorCode::Malformed, Diagnostic{"this record of edits is damaged, or needs a newer osgserial",
                                                     path_.string(),
                                                     {Position::Unit::Byte, parsed_.size}});
    }
}

void EditJournal::write(const FileDescriptor& file, const std::string& line) const {
    const std::string text = line + "\n";
    errno = ENOSPC;  // What a short write means.
    if (::pwrite(file.get(), text.data(), text.size(), static_cast<off_t>(parsed_.size)) != std::ssize(text))
        failOnFile(path_, "write");
}

void EditJournal::append(const FileDescriptor& file, const std::string& line) {
    write(file, line);
    if (::fdatasync(file.get()) != 0) failOnFile(path_, "write");
    parse(line);
    parsed_.size += line.size() + 1;
}

}  // namespace osgserial::cli
