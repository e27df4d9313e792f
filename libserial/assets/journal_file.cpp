#include <osgserial/assets/file_tree.h>
#include <osgserial/assets/folder_state.h>
#include <osgserial/assets/journal_file.h>
#include <osgserial/core/input_file.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <cstdio>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view journalHeading = "osgserial edits 1";

std::string_view takeWord(std::string_view& line) {
    const std::string_view word = line.substr(0, line.find(' '));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    return word;
}

std::string fileLine(const std::string& key, const std::string& name, const JournalFile::Change& change) {
    return join({"file", key, change.before, change.after, change.settings, change.isPlaced ? "1" : "0", name}, " ");
}

}  // namespace

JournalFile::JournalFile(fs::path folder) : folder_(std::move(folder)) { catchUp(); }

std::vector<JournalFile> JournalFile::above(const fs::path& folder) {
    std::vector<JournalFile> journals;
    std::error_code error;
    for (fs::path each = fs::canonical("." / folder, error); each.has_relative_path();) {
        each = each.parent_path();
        if (JournalFile journal(each); !journal.edits().empty()) journals.push_back(std::move(journal));
    }
    return journals;
}

const JournalFile::Edit* JournalFile::find(std::string_view key) const {
    const auto edit = std::ranges::find(edits_, key, &Edit::key);
    return edit != edits_.end() ? &*edit : nullptr;
}

Error JournalFile::errorFor(const Edit& edit) const {
    const std::string way = "convert it with --in-place and " + (edit.options.empty() ? "its options" : edit.options);
    return {ErrorCode::Misuse,
            Diagnostic{"only some of its files have had an edit in place; " + way + " again to finish that",
                       folder_.string()}};
}

void JournalFile::requireFinishedBelow(const fs::path& part) const {
    const std::string name = printable(realNameInTree(folder_, part).value_or("."));
    const auto isBelow = [&](const auto& file) { return name == "." || file.first.starts_with(name + "/"); };
    for (const Edit& edit : edits_) {
        if (!edit.isFinished && std::ranges::any_of(edit.files, isBelow)) throw errorFor(edit);
    }
}

/// A last line without an end is being written, or was torn by a power cut.
void JournalFile::catchUp() {
    const std::optional<FileVersion> version = FileVersion::of(path());
    if (!version || version->inode != parsed_.inode) {
        edits_.clear();
        parsed_ = {.inode = version ? version->inode : 0};
    }
    if (!version || version->size <= parsed_.size) return;
    const InputFile file(path());
    std::string_view rest = asText(file.bytes());
    rest.remove_prefix(std::min<std::size_t>(parsed_.size, rest.size()));
    for (std::size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
        parse(rest.substr(0, end));
        rest.remove_prefix(end + 1);
        parsed_.size += end + 1;
    }
}

void JournalFile::parse(std::string_view line) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (parsed_.size == 0 && line == journalHeading) return;
    const std::string_view kind = takeWord(line);
    const std::string key(takeWord(line));
    const auto edit = std::ranges::find(edits_, key, &Edit::key);
    if (kind == "begin" && parsed_.size > 0) {
        std::erase_if(edits_, [&](const Edit& each) { return each.key == key || each.files.empty(); });
        edits_.push_back({key, std::string(line)});
    } else if (kind == "file" && edit != edits_.end()) {
        const Change change{std::string(takeWord(line)), std::string(takeWord(line)), std::string(takeWord(line)),
                            takeWord(line) == "1"};
        std::vector<Change>& changes = edit->files[std::string(line)];
        if (std::ranges::count(changes, change) == 0) changes.push_back(change);
    } else if (kind == "shard" && edit != edits_.end()) {
        edit->finishedShards.emplace(line);
    } else if (kind == "end" && edit != edits_.end()) {
        edit->isFinished = true;
    } else {
        const std::string problem = "this record of edits is damaged, or needs a newer osgserial";
        throw Error(ErrorCode::Malformed, Diagnostic{problem, path().string(), {Position::Unit::Byte, parsed_.size}});
    }
}

File JournalFile::lock() {
    File file = File::openLocked(path(), File::Mode::UpdateOrCreate);
    if (!file.isOpen()) failOnFile(path(), "write");
    catchUp();
    if (parsed_.size > 0) return file;
    shareAsFolderIs(file);
    append(file, std::string(journalHeading));
    return file;
}

/// Whoever may read or change the folder must be able to do the same with its journal.
void JournalFile::shareAsFolderIs(const File& file) const {
    const std::optional<FileStatus> folder = statusOf(folder_);
    if (!folder) return;
    const bool hasGroup = file.setOwner(folder->owner, folder->group) || file.setOwner(std::nullopt, folder->group);
    file.setPermissions(folder->permissions & fs::perms{hasGroup ? 0666U : 0646U});
}

void JournalFile::begin(const File& file, const std::string& key, const std::string& options) {
    append(file, "begin " + key + " " + printable(options));
}

void JournalFile::add(const File& file, const std::string& key, const std::string& name, const Change& change) {
    append(file, fileLine(key, printable(name), change));
}

void JournalFile::endShard(const File& file, const std::string& key, const std::string& shard) {
    append(file, "shard " + key + " " + shard);
}

File JournalFile::compact() {
    std::string text = std::string(journalHeading) + "\n";
    for (const Edit& edit : edits_) {
        text += "begin " + edit.key + "\n";
        for (const auto& [name, changes] : edit.files) {
            for (const Change& change : changes) text += fileLine(edit.key, name, change) + "\n";
        }
        for (const std::string& shard : edit.finishedShards) text += "shard " + edit.key + " " + shard + "\n";
        if (edit.isFinished) text += "end " + edit.key + "\n";
    }
    // Not writeFile(): the journal may be a colleague's, whose ownership could not be kept.
    const fs::path fresh = path() += ".new";
    std::remove(fresh.c_str());
    File file = File::openLocked(fresh, File::Mode::UpdateOrCreate);
    shareAsFolderIs(file);
    text.pop_back();
    parsed_.size = 0;
    write(file, text);
    if (!file.sync() || std::rename(fresh.c_str(), path().c_str()) != 0) failOnFile(path(), "write");
    parsed_.size = text.size() + 1;
    return file;
}

/// It waits for no disk: an edit that seems unfinished does no harm.
void JournalFile::end(const File& file, const std::string& key) const { write(file, "end " + key); }

void JournalFile::write(const File& file, const std::string& line) const {
    file.writeAt(parsed_.size, asBytes(line + "\n"));
}

void JournalFile::append(const File& file, const std::string& line) {
    write(file, line);
    if (!file.syncData()) failOnFile(path(), "write");
    parse(line);
    parsed_.size += line.size() + 1;
}

std::optional<Error> unfinishedEditIn(const fs::path& folder) try {
    JournalFile(folder).requireFinishedBelow(folder);
    for (const JournalFile& journal : JournalFile::above(folder)) journal.requireFinishedBelow(folder);
    return std::nullopt;
} catch (const Error& error) {
    return error;
}

}  // namespace osgserial
