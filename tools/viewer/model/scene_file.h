#pragma once

#include <osgserial/assets/common_origin.h>
#include <osgserial/core/document.h>
#include <osgserial/core/encryption.h>
#include <osgserial/core/error.h>
#include <osgserial/scene/node.h>

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <osgserial/core/lighting.h>
#include <osgserial/inspect/object_index.h>
#include <osgserial/inspect/scene_counts.h>
#include "common/showing.h"

namespace osgserial::viewer {

/// Without the folders that it is in.
std::string shortNameOf(const std::string& path);

/// A file that is open in the viewer, or a folder that is open as one scene.
struct SceneFile {
    SceneFile(const Registry& registry, std::string name, Document content);
    SceneFile(const SceneFile&) = delete;
    SceneFile& operator=(const SceneFile&) = delete;
    ~SceneFile();

    std::string shortName() const { return shortNameOf(path); }

    /// Its root in the coordinates of the first file.
    Ref<Node> placedAt(CommonOrigin& origin) const;

    bool hasTerrain() const;
    /// Shows or hides the holes of each terrain, while nothing draws it. Returns whether they now show; empty if there
    /// is no terrain.
    std::optional<bool> flipHoles();
    bool canSaveHoles() const { return hasFlippedHoles && path != cli::pipeName; }

    /// Converts it as `convert` does. `lighting` is for a model's materials. Returns the warnings.
    std::vector<Warning> saveAs(const std::string& target, const cli::SceneInput& input,
                                Lighting lighting = Lighting::Auto) const;

    std::string path;
    Document document;
    Ref<Node> root;  ///< A stand-in if the document's root is no node.
    ObjectIndex index;
    SceneCounts counts;
    std::optional<Georeference> georeference;
    std::optional<Error> damagedPlace;
    Ref<Node> placed = root;       ///< What placedAt() gave.
    bool hasFlippedHoles = false;  ///< Since it was read or saved.
};

/// How an attempt to read a file ended.
struct Reading {
    std::string path;
    std::shared_ptr<SceneFile> file = {};  ///< Null after a failure.
    std::vector<Warning> warnings = {};
    std::string failure = {};
    bool needsPassword = false;
};

/// Reads files as the command line says, but never asks at the terminal.
class SceneReader {
public:
    /// The first two must outlive this and its copies.
    SceneReader(const Registry& registry, const cli::SceneInput& input);

    /// It is tried from now on, before those that are known already.
    void addPassword(Secret password);
    Reading read(const std::string& path) const;
    /// For drawing `root`, which came from that path. The files that it names from `folder` are read in the same way.
    /// `onWarning` is called on any thread.
    SceneSource sourceOf(Ref<Object> root, const std::string& path, const std::string& folder,
                         const cli::WarningSink& onWarning) const;
    /// Who may see a picture of the pages and images that have been read for drawing.
    Audience audienceOfDrawnFiles() const;

private:
    struct Key {
        std::shared_ptr<Keyring> keyring;
        std::shared_ptr<Sources> drawnFiles;
    };

    void addKeyring(const std::shared_ptr<Keyring>& keyring);
    /// Returns `open(key)` for the first key that fits, or throws the Error of the last.
    auto withFittingKey(const auto& open) const;

    // Both throw Error.
    void readScene(Reading& reading) const;
    void readFolder(Reading& reading) const;
    /// Throws Error, after setting `needsPassword` if one could help.
    Document decode(const std::string& path, const cli::WarningSink& onWarning, bool& needsPassword) const;

    const Registry* registry_;
    const cli::SceneInput* input_;
    std::vector<Key> keys_;
};

}  // namespace osgserial::viewer
