#pragma once

#include <functional>
#include <future>
#include <memory>
#include <string>
#include <vector>

#include <osgserial/rendering/renderer.h>
#include "viewer/model/file_watch.h"
#include "viewer/model/message_log.h"
#include "viewer/model/scene_file.h"

namespace osgserial::viewer {

using SceneFiles = std::vector<std::shared_ptr<SceneFile>>;

/// The open files. Reading goes on in the background, and what is shown stays until its successor has been read.
class Workspace {
public:
    enum class Change {
        None,
        Progress,  ///< There is news of reading or drawing; the files are the same.
        Reloaded,
        Opened,
    };

    /// `onRead` is called from another thread, when update() has something to collect.
    Workspace(SceneReader reader, MessageLog& log, std::function<void()> onRead);

    /// In place of the open files, or with `keepsOthers` beside them.
    void open(const std::vector<std::string>& paths, bool keepsOthers);
    void reloadAll();
    void reloadChangedFiles();
    /// The file has been saved from here, so it need not be read again.
    void noteOwnChange(const std::string& path) { watch_.watch(path); }

    /// Takes in what has been read, and starts on what is waiting.
    Change update();

    const SceneFiles& files() const { return files_; }
    /// Those files as one scene: a group with each, placed by its origin.
    SceneSource sceneSource(const SceneFiles& files) const;
    /// Who may see a screenshot of these files.
    Audience audienceOfPictures(const SceneFiles& files) const;
    /// The files being read now.
    const std::vector<std::string>& pathsInProgress() const { return current_.paths; }

    /// The file that waits for a password; null if there is none.
    const std::string* lockedPath() const;
    bool wasPasswordWrong() const { return wasPasswordWrong_; }
    void unlock(Secret password);
    void skipLockedFile();

private:
    struct Batch {
        std::vector<std::string> paths;
        bool replacesOthers = false;
    };

    void start(Batch batch);
    Change takeIn(std::vector<Reading> readings);
    /// Returns whether it took the place of an earlier version. Throws Error if it has another reference system than
    /// the open files.
    bool add(const std::shared_ptr<SceneFile>& file);

    SceneReader reader_;
    MessageLog& log_;
    std::function<void()> onRead_;
    SceneFiles files_;
    FileWatch watch_;
    std::vector<Batch> waiting_;
    Batch current_;
    Batch locked_;
    std::string pathOfPassword_;  ///< The file that the latest password was typed for, until it has been tried.
    bool wasPasswordWrong_ = false;
    std::future<std::vector<Reading>> readings_;
    std::future<void> worker_;
};

}  // namespace osgserial::viewer
