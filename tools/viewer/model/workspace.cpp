#include "viewer/model/workspace.h"

#include <osgserial/assets/references.h>
#include <osgserial/core/image.h>
#include <osgserial/scene/shape.h>

#include <algorithm>
#include <utility>

namespace osgserial::viewer {

Workspace::Workspace(SceneReader reader, MessageLog& log, std::function<void()> onRead)
    : reader_(std::move(reader)), log_(log), onRead_(std::move(onRead)) {}

void Workspace::open(const std::vector<std::string>& paths, bool keepsOthers) {
    if (!paths.empty()) waiting_.push_back({paths, !keepsOthers});
}

void Workspace::reloadAll() {
    std::vector<std::string> paths;
    std::ranges::transform(files_, std::back_inserter(paths), &SceneFile::path);
    open(paths, true);
}

void Workspace::reloadChangedFiles() {
    if (!readings_.valid() && waiting_.empty()) open(watch_.changedFiles(), true);
}

Workspace::Change Workspace::update() {
    Change change = log_.takeInPosted() ? Change::Progress : Change::None;
    if (readings_.valid() && readings_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        change = takeIn(readings_.get());
    if (!readings_.valid() && !waiting_.empty()) {
        start(std::move(waiting_.front()));
        waiting_.erase(waiting_.begin());
        change = std::max(change, Change::Progress);
    }
    return change;
}

void Workspace::start(Batch batch) {
    current_ = std::move(batch);
    for (const std::string& path : current_.paths) {
        if (path != cli::pipeName) watch_.watch(path);
    }
    std::promise<std::vector<Reading>> result;
    readings_ = result.get_future();
    worker_ = std::async(std::launch::async, [reader = reader_, paths = current_.paths, onRead = onRead_,
                                              result = std::move(result)]() mutable {
        std::vector<Reading> readings(paths.size());
        std::ranges::transform(paths, readings.begin(), [&](const std::string& path) { return reader.read(path); });
        result.set_value(std::move(readings));
        onRead();
    });
}

Workspace::Change Workspace::takeIn(std::vector<Reading> readings) {
    bool replacesOthers = std::exchange(current_, {}).replacesOthers;
    if (replacesOthers && std::ranges::any_of(readings, [](const Reading& each) { return each.file != nullptr; })) {
        for (const auto& file : std::exchange(files_, {})) {
            if (std::ranges::count(readings, file->path, &Reading::path) == 0) watch_.forget(file->path);
        }
        log_.problems.clear();
        replacesOthers = false;
    }

    Change change = Change::Progress;
    for (Reading& reading : readings) {
        if (!reading.file) continue;
        bool isReload = false;
        try {
            isReload = add(reading.file);
        } catch (const Error& error) {
            reading.failure = cli::describeFailure(error, cli::inputName(reading.path));
            reading.file = nullptr;
            continue;
        }
        if (reading.file->path != reading.path) watch_.watch(reading.file->path);  // A folder's only root.
        if (isReload) log_.problems.clear();
        log_.note((isReload ? "Reloaded " : "Opened ") + reading.file->shortName());
        change = std::max(change, isReload ? Change::Reloaded : Change::Opened);
    }
    for (const Reading& reading : readings) {
        for (const Warning& warning : reading.warnings) log_.warn(warning);
        if (reading.file) continue;
        if (std::ranges::count(files_, reading.path, &SceneFile::path) == 0) watch_.forget(reading.path);
        if (!reading.needsPassword) {
            log_.fail(reading.failure);
        } else if (std::ranges::count(locked_.paths, reading.path) == 0) {
            locked_.paths.push_back(reading.path);
            locked_.replacesOthers = replacesOthers;
        }
    }
    wasPasswordWrong_ = !locked_.paths.empty() && locked_.paths.front() == std::exchange(pathOfPassword_, {});
    return change;
}

bool Workspace::add(const std::shared_ptr<SceneFile>& file) {
    SceneFiles files = files_;
    const auto earlier = std::ranges::find(files, file->path, &SceneFile::path);
    const bool isReload = earlier != files.end();
    (isReload ? *earlier : files.emplace_back()) = file;

    requireOneInputFor(file->document.sources->place(), files.size());
    CommonOrigin origin;
    std::vector<Ref<Node>> placed;
    for (const auto& each : files) placed.push_back(each->placedAt(origin));
    for (const auto& each : files) {
        if (each->damagedPlace && origin.georeference) throw Error(*each->damagedPlace);
    }
    origin.report([this](const Warning& warning) { log_.post(warning); });
    for (std::size_t i = 0; i < files.size(); ++i) files[i]->placed = placed[i];
    files_ = std::move(files);
    return isReload;
}

SceneSource Workspace::sceneSource(const SceneFiles& files) const {
    const auto all = make<Group>();
    std::ranges::transform(files, std::back_inserter(all->children), &SceneFile::placed);
    const auto warn = [&log = log_, wake = onRead_](const Warning& warning) {
        log.post(warning);
        wake();
    };
    if (files.size() == 1) {
        const SceneFile& only = *files.front();
        const bool showsItself = as<Image>(only.document.root) || as<Shape>(only.document.root);
        return reader_.sourceOf(showsItself ? only.document.root : all, only.path, only.document.folder, warn);
    }
    SceneSource source = reader_.sourceOf(all, "", "", warn);
    for (const auto& file : files) {
        for (const FileReference& reference : fileReferencesOf(*source.registry, file->document.root))
            source.ownFolders[reference.owner.get()] = file->document.folder;
    }
    return source;
}

Audience Workspace::audienceOfPictures(const SceneFiles& files) const {
    Audience common = reader_.audienceOfDrawnFiles();
    for (const auto& file : files) common = common & file->document.sources->audienceOfPlainOutput();
    return common;
}

const std::string* Workspace::lockedPath() const { return locked_.paths.empty() ? nullptr : &locked_.paths.front(); }

void Workspace::unlock(Secret password) {
    reader_.addPassword(std::move(password));
    pathOfPassword_ = locked_.paths.front();
    waiting_.push_back(std::exchange(locked_, {}));
}

void Workspace::skipLockedFile() {
    log_.fail(cli::inputName(locked_.paths.front()) + ": not opened, for lack of its password");
    locked_.paths.erase(locked_.paths.begin());
    wasPasswordWrong_ = false;
}

}  // namespace osgserial::viewer
