// `diff` for two folders.

#include <osgserial/assets/scene_names.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/input_file.h>

#include <algorithm>
#include <map>
#include <set>

#include <osgserial/assets/folder_state.h>
#include "batch.h"
#include "cli/diff.h"
#include "cli/table.h"

namespace osgserial::cli {
namespace fs = std::filesystem;
namespace {

/// What is encrypted counts by its content.
bool haveSameBytes(const fs::path& left, const fs::path& right, const SceneInput& reader) {
    const InputFile leftFile(left), rightFile(right);
    Bytes leftStorage, rightStorage;
    const auto contentOf = [&](ByteView file, const fs::path& path, Bytes& storage) {
        try {
            return reader.newSources()->decrypt(file, path, storage);
        } catch (const Error& error) {
            throw error.inFile(path.string());
        }
    };
    const bool areSame = std::ranges::equal(contentOf(leftFile.bytes(), left, leftStorage),
                                            contentOf(rightFile.bytes(), right, rightStorage));
    leftFile.requireUnchanged();
    rightFile.requireUnchanged();
    return areSame;
}

class FolderDiff {
public:
    FolderDiff(const Registry& registry, const DiffRequest& request)
        : registry_(registry), request_(request), left_(request.left), right_(request.right) {}

    int run() {
        for (const fs::path& folder : {left_, right_})
            openSealedFolders(folder, request_.reader.secret.forReading(), request_.reader.limits);
        pairFiles();
        const auto listing = [this](const TreeVisitor& visit) {
            for (const auto& [name, partner] : partners_) visit(entryOf(left_, name));
        };
        batch_ = runBatch(
            left_, listing,
            [this](const TreeEntry& file, const WarningSink& onWarning) { return compare(file.name, onWarning); },
            batchOptions(request_.reader.jobs));
        printWarnings(batch_);
        printResult(request_.asJson ? toJson().toText() : toText());
        return statusUnlessFailed(batch_, isEqual() ? exitSuccess : exitNo);
    }

private:
    struct Change {
        std::string name;
        std::optional<Comparison> comparison;  ///< Empty if the two are no scenes, and their bytes differ.
    };

    static std::set<std::string> filesIn(const fs::path& folder, const fs::path& other) {
        std::set<std::string> names;
        const auto add = [&](const TreeEntry& entry) {
            if (entry.kind == TreeEntry::Kind::File || entry.kind == TreeEntry::Kind::Unreadable)
                names.insert(entry.name);
        };
        walkTree(folder, add, other);
        return names;
    }

    /// By name, and the scenes that are left over by their name without its extension.
    void pairFiles() {
        onlyLeft_ = filesIn(left_, right_);
        onlyRight_ = filesIn(right_, left_);
        for (const std::string& name : onlyLeft_) {
            if (onlyRight_.erase(name) > 0) partners_.emplace(name, name);
        }
        std::map<std::string, std::string> rightByStem;
        for (const std::string& name : onlyRight_) {
            if (const auto scene = parseSceneName(registry_, name)) rightByStem.emplace(scene->stem, name);
        }
        for (const std::string& name : onlyLeft_) {
            const auto scene = partners_.contains(name) ? std::nullopt : parseSceneName(registry_, name);
            const auto match =
                scene ? rightByStem.extract(std::string(scene->stem)) : decltype(rightByStem)::node_type();
            if (match && onlyRight_.erase(match.mapped()) > 0) partners_.emplace(name, match.mapped());
        }
        std::erase_if(onlyLeft_, [&](const std::string& name) {
            return partners_.contains(name) || isImageCopy(left_ / name, *request_.reader.newSources());
        });
        std::erase_if(onlyRight_, [&](const std::string& name) {
            return isImageCopy(right_ / name, *request_.reader.newSources());
        });
    }

    BatchConclusion compare(const std::string& name, const WarningSink& onWarning) {
        const std::string& partner = partners_.at(name);
        if (partner == name && !isTileName(registry_, name)) {
            return [this, name, isSame = haveSameBytes(left_ / name, right_ / name, request_.reader)] {
                if (!isSame) changes_.push_back({name, std::nullopt});
            };
        }
        const Document left = read(left_ / name, partner != name, onWarning);
        const Document right = read(right_ / partner, partner != name, onWarning);
        CompareOptions options = request_.options;
        if (!showsAll()) options.most = 5;
        const Comparison comparison = compareDocuments(registry_, left, right, options);
        dismantle(registry_, left.root);
        dismantle(registry_, right.root);
        return [this, name, comparison] {
            if (comparison.total > 0) changes_.push_back({name, comparison});
        };
    }

    /// Where a tile has been given another extension, its children have too.
    Document read(const fs::path& file, bool ignoresExtensions, const WarningSink& onWarning) const {
        FileReferenceIndex index;
        Document document =
            request_.reader.read(registry_, file.string(), onWarning, {}, ignoresExtensions ? &index : nullptr);
        for (const FileReference& reference : index.references()) {
            const auto scene = parseSceneName(registry_, *reference.name);
            if (scene && reference.kind == FileReference::Kind::Scene)
                *reference.name = std::string(scene->stem) + ".*";
        }
        return document;
    }

    bool showsAll() const { return request_.options.most == SIZE_MAX; }
    bool isEqual() const { return changes_.empty() && onlyLeft_.empty() && onlyRight_.empty(); }

    Json toJson() const {
        const auto describe = [this](const Change& change) {
            Json json = Json::object({{"a", change.name}, {"b", partners_.at(change.name)}});
            if (change.comparison) addComparison(json, *change.comparison);
            return json;
        };
        const auto itself = [](const std::string& name) { return name; };
        return Json::object({{"equal", isEqual() && batch_.failures.empty()},
                             {"compared", partners_.size()},
                             {"changed", Json::array(changes_, describe)},
                             {"onlyInA", Json::array(onlyLeft_, itself)},
                             {"onlyInB", Json::array(onlyRight_, itself)},
                             {"failures", failuresAsJson(batch_)},
                             {"warnings", warningsAsJson(batch_)}});
    }

    std::string toText() const {
        if (isEqual()) return {};
        const std::size_t most = showsAll() ? SIZE_MAX / 4 : 20;
        std::string text;
        for (const Change& change : std::span(changes_).first(std::min(most, changes_.size()))) {
            text += printable("--- " + (left_ / change.name).string()) + "\n" +
                    printable("+++ " + (right_ / partners_.at(change.name)).string()) + "\n" +
                    (change.comparison ? asLines(*change.comparison) : "their bytes differ\n");
        }
        if (changes_.size() > most)
            text += "... and " + counted(changes_.size() - most, "more file") + "; --all lists them\n";
        const auto section = [&](const std::set<std::string>& names, const std::string& folder) {
            Table table("l");
            for (const std::string& name : names) table.add({name});
            table.shortenTo(most);
            return table.toSection("Only in " + printable(folder));
        };
        return text + section(onlyLeft_, request_.left) + section(onlyRight_, request_.right) + "\n" +
               counted(partners_.size(), "file") + " compared: " + grouped(changes_.size()) + " changed; " +
               grouped(onlyLeft_.size()) + " only in A, " + grouped(onlyRight_.size()) + " only in B\n";
    }

    const Registry& registry_;
    const DiffRequest& request_;
    fs::path left_;
    fs::path right_;
    BatchReport batch_;
    std::map<std::string, std::string> partners_;  ///< For a name on the left, that on the right.
    std::set<std::string> onlyLeft_;
    std::set<std::string> onlyRight_;
    std::vector<Change> changes_;
};

}  // namespace

int diffFolders(const Registry& registry, const DiffRequest& request) { return FolderDiff(registry, request).run(); }

}  // namespace osgserial::cli
