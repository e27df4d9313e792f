// `diff` for two folders.

#include <osgserial/inspect/folder_comparison.h>

#include <algorithm>

#include "batch.h"
#include "common/table.h"
#include "diff.h"

namespace osgserial::cli {
namespace {

Json foldersAsJson(const FolderComparison& folders) {
    const auto describe = [](const FolderComparison::Change& change) {
        Json json = Json::object({{"a", change.left}, {"b", change.right}});
        if (change.comparison) addComparison(json, *change.comparison);
        return json;
    };
    return Json::object({{"equal", folders.isEqual()},
                         {"compared", folders.pairs},
                         {"changed", Json::array(folders.changes, describe)},
                         {"onlyInA", Json::array(folders.onlyLeft, std::identity())},
                         {"onlyInB", Json::array(folders.onlyRight, std::identity())},
                         {"failures", failuresAsJson(folders.batch)},
                         {"warnings", warningsAsJson(folders.batch)}});
}

std::string foldersAsText(const FolderComparison& folders, const DiffRequest& request, std::size_t mostRows) {
    if (!folders.hasDifferences()) return {};
    const std::filesystem::path left = request.left, right = request.right;
    const auto& changes = folders.changes;
    std::string text;
    for (const auto& change : std::span(changes).first(std::min(mostRows, changes.size()))) {
        text += printable("--- " + (left / change.left).string()) + "\n" +
                printable("+++ " + (right / change.right).string()) + "\n" +
                (change.comparison ? asLines(*change.comparison) : "their bytes differ\n");
    }
    if (changes.size() > mostRows)
        text += "... and " + counted(changes.size() - mostRows, "more file") + "; --all lists them\n";
    const auto section = [&](const std::set<std::string>& names, const std::string& folder) {
        Table table("l");
        for (const std::string& name : names) table.add({name});
        table.shortenTo(mostRows);
        return table.toSection("Only in " + printable(folder));
    };
    return text + section(folders.onlyLeft, request.left) + section(folders.onlyRight, request.right) + "\n" +
           counted(folders.pairs, "file") + " compared: " + grouped(changes.size()) + " changed; " +
           grouped(folders.onlyLeft.size()) + " only in A, " + grouped(folders.onlyRight.size()) + " only in B\n";
}

}  // namespace

int diffFolders(const Registry& registry, const DiffRequest& request) {
    const bool showsAll = request.options.most == SIZE_MAX;
    CompareOptions scenes = request.options;
    if (!showsAll) scenes.most = 5;
    const SceneInput& reader = request.reader;
    const FolderComparison folders =
        compareFolders(registry, request.left, request.right,
                       {scenes, reader.readOptions({}, reader.newSources()), batchOptions(reader.jobs)});
    printWarnings(folders.batch);
    printResult(request.asJson ? foldersAsJson(folders).toText()
                               : foldersAsText(folders, request, showsAll ? SIZE_MAX / 4 : 20));
    return statusUnlessFailed(folders.batch, folders.hasDifferences() ? exitNo : exitSuccess);
}

}  // namespace osgserial::cli
