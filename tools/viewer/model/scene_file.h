#pragma once

#include <osgserial/core/document.h>
#include <osgserial/core/encryption.h>
#include <osgserial/core/error.h>
#include <osgserial/scene/node.h>

#include <memory>
#include <string>
#include <vector>

#include "cli/pictures.h"
#include "inspect/object_index.h"
#include "inspect/scene_counts.h"

namespace osgserial::viewer {

/// A file that is open in the viewer.
struct SceneFile {
    SceneFile(const Registry& registry, std::string name, Document content, std::shared_ptr<Keyring> keyring = {});
    SceneFile(const SceneFile&) = delete;
    SceneFile& operator=(const SceneFile&) = delete;
    ~SceneFile();

    /// Without its folders.
    std::string shortName() const;
    FileFinder finder() const;

    /// Writes the format that the extension names; an encrypted scene stays encrypted. Returns the warnings.
    std::vector<Warning> saveAs(const std::string& target, const Limits& limits) const;

    std::string path;
    Document document;
    std::shared_ptr<Keyring> keys;  ///< Those that opened it.
    Ref<Node> root;                 ///< A stand-in if the document's root is no node.
    inspect::ObjectIndex index;
    inspect::SceneCounts counts;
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
    /// For drawing `root`, which came from that path. The files that it names are read in the same way.
    gl::SceneSource sourceOf(Ref<Object> root, const std::string& path, const cli::WarningSink& onWarning) const;

private:
    /// With the keyring that fitted. Throws Error.
    std::pair<Document, std::shared_ptr<Keyring>> decode(const std::string& path, ByteView content,
                                                         const cli::WarningSink& onWarning) const;

    const Registry* registry_;
    const cli::SceneInput* input_;
    std::vector<std::shared_ptr<Keyring>> keyrings_;
};

}  // namespace osgserial::viewer
