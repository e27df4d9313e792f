#include <osgserial/assets/folder_state.h>
#include <osgserial/assets/references.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/input_file.h>
#include <osgserial/core/sources.h>
#include <osgserial/inspect/folder_comparison.h>

#include <algorithm>
#include <map>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

/// What is encrypted counts by its content.
bool haveSameBytes(const fs::path& left, const fs::path& right, Sources& sources) {
    const InputFile leftFile(left), rightFile(right);
    Bytes leftStorage, rightStorage;
    const auto contentOf = [&](ByteView file, const fs::path& path, Bytes& storage) {
        try {
            return sources.decrypt(file, path, storage);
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

std::set<std::string> fileNamesIn(const fs::path& folder, const fs::path& skippedFolder) {
    std::set<std::string> names;
    const auto add = [&](const TreeEntry& entry) {
        if (entry.kind == TreeEntry::Kind::File || entry.kind == TreeEntry::Kind::Unreadable) names.insert(entry.name);
    };
    walkTree(folder, add, skippedFolder);
    return names;
}

/// Takes the pairs out of both sets, and returns the name on the right for each on the left.
std::map<std::string, std::string> takePairs(const Registry& registry, std::set<std::string>& left,
                                             std::set<std::string>& right) {
    std::map<std::string, std::string> pairs;
    for (const std::string& name : left) {
        if (right.erase(name) > 0) pairs.emplace(name, name);
    }
    std::map<std::string, std::string> rightByStem;
    for (const std::string& name : right) {
        if (const auto scene = parseSceneName(registry, name)) rightByStem.emplace(scene->stem, name);
    }
    for (const std::string& name : left) {
        const auto scene = pairs.contains(name) ? std::nullopt : parseSceneName(registry, name);
        const auto match = scene ? rightByStem.extract(std::string(scene->stem)) : decltype(rightByStem)::node_type();
        if (match && right.erase(match.mapped()) > 0) pairs.emplace(name, match.mapped());
    }
    std::erase_if(left, [&](const std::string& name) { return pairs.contains(name); });
    return pairs;
}

/// Where a tile has been given another extension, its children have too, so `ignoresExtensions` takes those off.
Document readForComparison(const Registry& registry, const fs::path& file, ReadOptions options,
                           bool ignoresExtensions) {
    FileReferenceIndex index;
    if (ignoresExtensions) options.onObject = [&](const Ref<Object>& object) { return index.add(object); };
    Document document = readDocument(registry, file, options);
    for (const FileReference& reference : index.references()) {
        const auto scene = parseSceneName(registry, *reference.name);
        if (scene && reference.kind == FileReference::Kind::Scene) *reference.name = std::string(scene->stem) + ".*";
    }
    return document;
}

}  // namespace

FolderComparison compareFolders(const Registry& registry, const fs::path& left, const fs::path& right,
                                const FolderCompareOptions& options) {
    const std::shared_ptr<Sources> sources = sourcesFor(options.reading);
    for (const fs::path& folder : {left, right}) openSealedFolders(folder, sources->keys(), sources->limits());

    FolderComparison result;
    result.onlyLeft = fileNamesIn(left, right);
    result.onlyRight = fileNamesIn(right, left);
    const std::map<std::string, std::string> pairs = takePairs(registry, result.onlyLeft, result.onlyRight);
    result.pairs = pairs.size();
    std::erase_if(result.onlyLeft, [&](const std::string& name) { return isImageCopy(left / name, *sources); });
    std::erase_if(result.onlyRight, [&](const std::string& name) { return isImageCopy(right / name, *sources); });

    const auto listing = [&](const TreeVisitor& visit) {
        for (const auto& pair : pairs) visit(entryOf(left, pair.first));
    };
    const auto compare = [&](const TreeEntry& file, const auto& onWarning) -> BatchConclusion {
        FolderComparison::Change change{file.name, pairs.at(file.name), {}};
        ReadOptions reading = options.reading;
        reading.sources = sources->forAnotherResult();
        reading.onWarning = onWarning;
        reading.threads = 1;  // Several pairs are compared at once.
        const bool isRenamed = change.left != change.right;
        if (isRenamed || isTileName(registry, file.name)) {
            const Document first = readForComparison(registry, left / change.left, reading, isRenamed);
            const Document second = readForComparison(registry, right / change.right, reading, isRenamed);
            change.comparison = compareDocuments(registry, first, second, options.scenes);
            dismantle(registry, first.root);
            dismantle(registry, second.root);
        }
        const bool differs = change.comparison
                                 ? change.comparison->total > 0
                                 : !haveSameBytes(left / change.left, right / change.right, *reading.sources);
        return [&result, differs, change] {
            if (differs) result.changes.push_back(change);
        };
    };
    result.batch = runBatch(left, listing, compare, options.batch);
    return result;
}

}  // namespace osgserial
