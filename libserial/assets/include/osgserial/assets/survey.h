#pragma once

// A folder of tiles as one scene. See docs/surveys.md.
//
//     const Survey survey = openSurvey(registry, "Production_5");   // Roots, missing tiles, reference system, origin.
//     const Document scene = openScene(registry, "Production_5");   // The same as a scene that pages its tiles in.

#include <osgserial/assets/georeference.h>
#include <osgserial/core/reading.h>
#include <osgserial/meaning/unknown_classes.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// A scene that a tile names, and that is nowhere.
struct MissingTile {
    std::string name;     ///< As the tile spells it.
    std::string namedBy;  ///< In the survey's folder.
    bool operator==(const MissingTile&) const = default;
};

struct Survey {
    /// A tile that no other leads to.
    struct Root {
        std::string name;            ///< In the survey's folder.
        BoundingSphered bound = {};  ///< In its own coordinates; empty if it is not known.
        /// What it states itself, or else the nearest metadata.xml, and over either the PlaceOverride. A folder
        /// can hold several surveys.
        std::optional<Georeference> georeference = {};
        bool isEncrypted = false;
        ClassNames dependsOnUnknown = {};  ///< The unknown classes that could change its bound, or load other roots.
    };

    /// The file that is the whole scene by itself, as an index or a terrain's world at the top of the folder is.
    std::optional<std::filesystem::path> soleFile() const;

    /// The name that a file has in the original, if it lies among the `copies`; otherwise its own.
    std::string originalOf(const std::string& name) const;

    std::filesystem::path folder;
    std::vector<Root> roots = {};  ///< Sorted by name.
    /// That of the first root that has one. The survey as one scene has these coordinates.
    std::optional<Georeference> georeference = {};
    std::vector<MissingTile> missing = {};  ///< Those that the roots name; scanSurvey() finds all.
    std::vector<Error> unreadable = {};     ///< The files and folders that may be or hold further roots.
    std::optional<Error> damagedMetadata = {};
    /// An index puts tiles with different origins or reference systems into one scene.
    std::optional<Error> conflict = {};
    /// The scenes that would show the roots a second time, such as an earlier export, each with the reason.
    std::map<std::string, std::string> leftOut = {};
    /// The folders that repeat the roots of another in another encoding, each with that one.
    std::map<std::filesystem::path, std::filesystem::path> copies = {};
    /// What writeIndex() has put into the folder. These are no tiles, so the survey is the same with and without them.
    std::set<std::string> indexFiles = {};
};

struct SurveyOptions {
    /// For every file. `threads` is how many are read at once.
    ReadOptions reading = {};
    /// Takes the place of readDocument() with those options. Runs on any thread, and throws Error.
    std::function<Document(const std::filesystem::path&)> read = {};
};

/// Reads the roots, and passes over the other tiles by their names where it can. The folder joins
/// Sources::folders(). Throws Error if a secret is missing or wrong, or the PlaceOverride does not fit the folder.
Survey openSurvey(const Registry& registry, const std::filesystem::path& folder, const SurveyOptions& options = {});

/// Throws its conflict, and warns of each scene that is left out; with `strict`, that is an Error too.
void reportOmissions(const Survey& survey, const ReadOptions& options);

/// Its sole file, or a group that pages in its roots, each placed by its origin. What is unreadable is left out with a
/// warning. Throws Error if there is no root, or the roots cannot be placed against each other.
Document sceneOf(const Registry& registry, const Survey& survey, const SurveyOptions& options = {});

/// A file's document, or a folder as one scene.
Document openScene(const Registry& registry, const std::filesystem::path& path, const ReadOptions& options = {});

}  // namespace osgserial
#pragma GCC visibility pop
