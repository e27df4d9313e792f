#include "survey.h"

#include <osgserial/assets/references.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <charconv>
#include <map>

#include "level_picker.h"
#include "workpiece.h"

namespace osgserial::edit {
namespace fs = std::filesystem;
namespace {

/// `Tile_+000_+013_L17_0uuu.osgb` is level 17 of `Tile_+000_+013`, whose top is `Tile_+000_+013.osgb`.
struct TileName {
    explicit TileName(const fs::path& file) : tile(file.stem().string()) {
        for (std::size_t mark = tile.find("_L"); mark != std::string::npos; mark = tile.find("_L", mark + 1)) {
            if (std::from_chars(tile.data() + mark + 2, tile.data() + tile.size(), level).ec != std::errc{}) continue;
            tile.resize(mark);
            break;
        }
    }

    std::string tile;
    int level = -1;
};

/// A survey keeps its tiles in Data, and often exports and previews beside that.
Paths tilesAmong(Paths files, const fs::path& folder) {
    const auto isOutsideData = [&](const fs::path& file) {
        return lowerCase(file.lexically_relative(folder).begin()->string()) != "data";
    };
    if (FileFinder({folder}).find("metadata.xml") && !std::ranges::all_of(files, isOutsideData))
        std::erase_if(files, isOutsideData);
    // Of a file that is there in several encodings, the binary one counts.
    const auto stemOf = [](const fs::path& file) { return fs::path(file).replace_extension(); };
    std::ranges::sort(files, {}, [&](const fs::path& file) {
        return std::tuple(stemOf(file), extensionOf(file.native()) != "osgb", file);
    });
    const auto shareStem = [&](const fs::path& left, const fs::path& right) { return stemOf(left) == stemOf(right); };
    files.erase(std::unique(files.begin(), files.end(), shareStem), files.end());
    return files;
}

/// Names tell the finer levels without reading them, and also where the file that would load them is missing.
Paths withoutFinerLevels(Paths files) {
    std::map<fs::path, int> coarsest;
    for (const fs::path& file : files) {
        const TileName name(file);
        int& level = coarsest.try_emplace(file.parent_path() / name.tile, name.level).first->second;
        level = std::min(level, name.level);
    }
    std::erase_if(files, [&](const fs::path& file) {
        const TileName name(file);
        const auto above = coarsest.find(file.parent_path().parent_path() / name.tile);
        return name.level > coarsest.at(file.parent_path() / name.tile) ||
               (name.level >= 0 && above != coarsest.end() && name.level > above->second);
    });
    return files;
}

/// Those that no other loads. Of files that only load each other, the first.
Paths topsAmong(const Paths& files, const Context& context) {
    std::map<fs::path, std::set<fs::path>> children;
    std::set<fs::path> loaded;
    for (const fs::path& file : files) {
        const std::set<fs::path>& own = children[fs::weakly_canonical(file)] = childFilesOf(file, context);
        loaded.insert(own.begin(), own.end());
    }
    Paths tops;
    std::set<fs::path> reached;
    for (const bool takesLoaded : {false, true}) {
        for (const fs::path& file : files) {
            Paths waiting{fs::weakly_canonical(file)};
            if (reached.contains(waiting.front()) || (loaded.contains(waiting.front()) && !takesLoaded)) continue;
            tops.push_back(file);
            while (!waiting.empty()) {
                const fs::path next = std::move(waiting.back());
                waiting.pop_back();
                if (reached.insert(next).second) std::ranges::copy(children[next], std::back_inserter(waiting));
            }
        }
    }
    return tops;
}

}  // namespace

std::set<fs::path> childFilesOf(const fs::path& file, const Context& context) {
    std::set<fs::path> children;
    try {
        const Document scene = context.read(file);
        const FileFinder finder = FileFinder::forSceneIn(scene.folder);
        for (const FileReference& reference : fileReferencesOf(context.registry, scene.root)) {
            if (reference.kind != FileReference::Kind::Scene) continue;
            if (const auto child = finder.find(reference.fullName())) children.insert(fs::weakly_canonical(*child));
        }
    } catch (const Error& error) {
        if (!isFaultOfFile(error)) throw;
    }
    children.erase(fs::weakly_canonical(file));
    return children;
}

Document joinSurvey(const fs::path& folder, const Paths& files, int level, const Context& context) {
    const Paths tiles = tilesAmong(files, folder);
    if (tiles.empty()) throw Error(ErrorCode::Io, "there are no OpenSceneGraph files in this folder");

    LevelPicker picker(folder.string(), level, context);
    for (const fs::path& top : topsAmong(withoutFinerLevels(tiles), context)) {
        try {
            const Ref<Node> tile = picker.add(context.read(top), top);
            if (tile && tile->name.empty() && !tile->provenance.standsFor) tile->name = top.stem().string();
        } catch (const Error& error) {
            throw error.inFile(top.string());
        }
    }
    Document joined = picker.finish();
    addSurveyMetadata(joined, context);

    std::set<std::string> strays;
    for (const fs::path& file : tiles) {
        if (level == finestLevel && !picker.hasRead(file)) strays.insert(file.lexically_relative(folder).string());
    }
    if (!strays.empty()) context.onWarning({"files that no tile leads to are left out: " + someOf(strays)});
    return joined;
}

}  // namespace osgserial::edit
