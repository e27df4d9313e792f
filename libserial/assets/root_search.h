#pragma once

#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/survey.h>
#include <osgserial/math/boxes.h>

#include <map>
#include <set>

namespace osgserial {

/// Reads those scenes of one folder that may be roots of a survey, by the rules in docs/surveys.md.
class RootSearch {
public:
    /// A scene that has been read, or has failed.
    struct Candidate {
        std::filesystem::path file;
        std::filesystem::path identity;  ///< The same for a tile in any encoding, and by any way to it.
        Survey::Root root = {};          ///< Without a name, and with only the georeference that it states.
        BoundingBoxd content = {};       ///< Around what it draws itself.
        std::vector<std::string> missing = {};
        std::set<std::filesystem::path> named = {};  ///< The identities of the scenes that it names.
        bool namesScenes = false;
        bool isNamedAfterFolder = false;
        std::optional<Error> failure = {};
    };

    /// `options` have their sources and `read` set. `searchAbove` is that of the folder that holds this one.
    RootSearch(const Registry& registry, const SurveyOptions& options, std::filesystem::path ownFolder,
               RootSearch* searchAbove);

    void run();
    /// Reads the scenes here that were passed over although one that has been read names them, and so on down.
    void followNames();
    /// Whether all scenes here are taken to lie below one that has been read.
    bool coversItsFiles() const { return coverage_ != Coverage::ByName; }

    const std::filesystem::path folder;
    const std::filesystem::path realFolder;
    RootSearch* const above;

    std::vector<Candidate> candidates;
    std::vector<std::filesystem::path> subfolders;
    std::optional<std::filesystem::path> metadata;
    std::vector<std::filesystem::path> indexFiles;  ///< See Survey::indexFiles.

private:
    /// What is taken to lie below the scenes that have been read.
    enum class Coverage { ByName, Files, Subfolders };

    std::string stemOf(std::string_view name) const;
    bool isCovered(const std::string& stem) const;
    bool isOwnIndex(const Document& document) const;
    void searchAmong(std::vector<std::string> names);
    void examine(const std::string& name);
    void noteChild(const std::string& name, Candidate& parent);
    void coverLevelsBelow(const std::string& stem);

    const Registry& registry_;
    const SurveyOptions& options_;
    const FileSystem& files_;
    const FileFinder finder_;

    std::set<std::string> examined_;
    std::set<std::string> readStems_;
    std::set<std::string, std::less<>> coveringStems_;
    std::map<std::string, int> coveringLevels_;  ///< The coarsest one of each tile that has finer ones.
    Coverage coverage_ = Coverage::ByName;
    std::vector<std::string> namedHere_;
};

}  // namespace osgserial
