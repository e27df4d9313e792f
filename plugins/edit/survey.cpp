#include "survey.h"

#include <osgserial/assets/file_tree.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/assets/survey.h>
#include <osgserial/editing/reprojection.h>

#include "edited_scene.h"
#include "level_picker.h"

namespace osgserial::edit {
namespace fs = std::filesystem;
namespace {

Document finishAt(const std::optional<Georeference>& georeference, LevelPicker& picker, const Context& context) {
    Document joined = picker.finish();
    if (!georeference) return joined;
    setGeoreference(joined, georeference);
    EditedScene(joined, context).refreshSchema();
    return joined;
}

/// The tiles that were not read in any encoding.
std::set<std::string> straysIn(const Survey& survey, const LevelPicker& picker, const Context& context) {
    const fs::path& folder = survey.folder;
    std::map<std::string, std::string> unread;
    std::set<std::string> read;
    walkTree(context.sources->files(), folder, [&](const TreeEntry& entry) {
        if (entry.kind == TreeEntry::Kind::Unreadable)
            context.onWarning({entry.problem, (folder / entry.name).string()});
        if (entry.kind != TreeEntry::Kind::File || !isTileName(context.registry, entry.name)) return;
        if (survey.indexFiles.contains(entry.name)) return;
        const std::string stem(parseSceneName(context.registry, entry.name)->stem);
        if (picker.hasRead(folder / entry.name)) read.insert(stem);
        unread.emplace(stem, entry.name);
    });
    std::set<std::string> strays;
    for (const auto& [stem, name] : unread) {
        if (!read.contains(stem) && !read.contains(survey.originalOf(stem)) && !survey.leftOut.contains(name))
            strays.insert(name);
    }
    return strays;
}

}  // namespace

Document joinScene(const Document& scene, const fs::path& file, int level, const Context& context) {
    LevelPicker picker(scene.folder, level, context);
    const std::optional<Georeference> georeference = georeferenceOf(scene);
    picker.add(scene, file);
    return finishAt(georeference, picker, context);
}

Document joinSurvey(const fs::path& folder, int level, const Context& context) {
    const Survey survey = openSurvey(context.registry, folder, {forManyFiles(context)});
    if (!survey.unreadable.empty()) throw Error(survey.unreadable.front());
    if (survey.damagedMetadata) throw Error(*survey.damagedMetadata);
    if (survey.roots.empty()) throw Error(ErrorCode::Io, "there are no OpenSceneGraph files in this folder");
    reportOmissions(survey, context);

    LevelPicker picker(folder.string(), level, context);
    CommonOrigin origin;
    for (const Survey::Root& root : survey.roots) {
        const fs::path file = folder / root.name;
        try {
            Document scene = context.read(file);
            if (root.georeference) setGeoreference(scene, std::nullopt);
            Ref<Node> tile = picker.add(scene, file);
            scene.root = tile ? tile : make<Group>();  // Even an empty root can be the first with a place.
            if (const Ref<Node> placed = placedAt(context.registry, origin, scene, root.georeference); tile)
                picker.replaceLast(tile = placed);
            if (tile && tile->name.empty() && !tile->provenance.standsFor)
                tile->name = context.sources->names().spelled(file.stem().string());
        } catch (const Error& error) {
            throw error.inFile(file.string());
        }
    }
    concludePlacing(origin, context);
    Document joined = finishAt(origin.georeference, picker, context);
    if (const auto strays = level == finestLevel ? straysIn(survey, picker, context) : std::set<std::string>();
        !strays.empty()) {
        const std::string message = "files that no tile leads to are left out: " + someOf(strays);
        if (context.strict) throw Error(ErrorCode::WouldLoseData, message);
        context.onWarning({message});
    }
    return joined;
}

}  // namespace osgserial::edit
