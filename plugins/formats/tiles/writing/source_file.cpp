#include "source_file.h"

#include <osgserial/assets/assets.h>
#include <osgserial/core/clone.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/paths.h>
#include <osgserial/core/text.h>
#include <osgserial/editing/reprojection.h>
#include <osgserial/folders/resume_stamp.h>
#include <osgserial/meaning/extent.h>
#include <osgserial/meaning/geometric_error.h>
#include <osgserial/meaning/unknown_classes.h>

#include <bit>
#include <map>

namespace osgserial::tiling {
namespace fs = std::filesystem;
namespace {

constexpr const char* cannotDecrypt = "it is encrypted, and the programs that read 3D Tiles cannot decrypt it";

std::string exactTextOf(std::initializer_list<double> numbers) {
    std::string text;
    for (const double number : numbers) text += std::to_string(std::bit_cast<std::uint64_t>(number)) + ' ';
    return text;
}

std::string exactTextOf(const Matrix& matrix) {
    std::string text;
    for (const Vec4d& row : matrix.rows) text += exactTextOf({row.x, row.y, row.z, row.w});
    return text;
}

class FileConverter {
public:
    FileConverter(const Site& site, const std::shared_ptr<const SourceFile>& file, Pass pass,
                  const WarningSink& onWarning)
        : site_(site),
          request_(site.request),
          registry_(request_.registry),
          file_(file),
          path_(site.folder / file->name),
          pass_(pass),
          sources_(request_.newSources()),
          reading_(request_.options.read) {
        reading_.sources = sources_;
        reading_.onWarning = [this, &onWarning](Warning warning) {
            if (warning.file.empty()) warning.file = path_.string();
            onWarning(warning);
        };
    }
    FileConverter(const FileConverter&) = delete;
    FileConverter& operator=(const FileConverter&) = delete;

    FileOutcome run() {
        const Ref<Node> root = read();
        const SceneParts parts = partsOf(root, inheritanceFor(root), metresPerUnit(), reading_.limits,
                                         [this](const std::string& name) { return childNamed(name).has_value(); });
        if (parts.losesCallbacks) warn("animations above levels of detail or child files are not kept");
        outcome_.plan = parts.top;
        outcome_.pieces.resize(parts.pieces.size());
        for (const SceneParts::File& each : parts.files) addFile(each);
        for (std::size_t i = 0; i < parts.pieces.size() && pass_ != Pass::Plan; ++i) convert(parts.pieces[i], i);
        noteSources();
        for (const Ref<Object>& object : objects_) dismantleObject(registry_, *object);
        return std::move(outcome_);
    }

private:
    Ref<Node> read() {
        if (file_->isOutside && !reading_.allowOutside)
            throw Error(ErrorCode::NotAllowed, "it lies outside the folder of the scene that names it");
        // What its folders keep from others stays so.
        for (fs::path folder = file_->name; !folder.empty();) {
            folder = folder.parent_path();
            folderAudience_ = folderAudience_ & Audience::of(site_.folder / folder);
        }
        sources_->restrictTo(folderAudience_ & file_->audience);
        entry_ = entryOf(site_.folder, file_->name);
        outcome_.bytesRead = entry_.size;
        outcome_.used.push_back({UsedFile::Kind::Scene, file_->name, fingerprintOf(path_, FileVersion::of(path_))});

        ReadOptions options = reading_;
        options.onObject = [this](const Ref<Object>& object) {
            objects_.push_back(object);
            return true;
        };
        scene_ = readDocument(registry_, path_, options);
        if (sources_->encryption() && !request_.decrypts()) throw Error(ErrorCode::WouldExpose, cannotDecrypt);
        outcome_.editor.emplace(registry_, request_.options.edits.byName)
            .apply(scene_, edit::NamedEditor::Root::LeaveEmpty);
        if (!asNode(scene_.root))
            throw Error(ErrorCode::Unsupported, "the file holds an image or another object, and this takes a scene");
        setGeoreference(scene_, std::nullopt);
        reportCaveat(classNamesOf(unknownObjectsAffecting(Aspect::Structure, NodeGraph(scene_.root))),
                     "choose levels, or load files that are left out", reading_.onWarning, reading_.strict);
        const Inheritance& above = file_->inheritance;
        return above.world ? above.world->contentOf(above.slot, asNode(scene_.root)) : worldOf(scene_.root);
    }

    double metresPerUnit() const { return file_->place->metresPerUnit().x; }

    Inheritance inheritanceFor(const Ref<Node>& root) const {
        Inheritance inheritance = file_->inheritance;
        if (!file_->isRoot || !site_.hasOverview) return inheritance;
        // The overview may show until a root is this wide, and no tile can give way before its parent.
        constexpr double pixels = 128;
        const double radius = Extents().of(root).sphere.radius * largestScaleOf(inheritance.toRoot) * metresPerUnit();
        if (radius > 0) inheritance.largestError = geometricErrorAt(LOD::RangeMode::PixelSizeOnScreen, pixels, radius);
        return inheritance;
    }

    void warn(const std::string& message) const {
        if (reading_.strict) throw Error(ErrorCode::WouldLoseData, message);
        reading_.onWarning({message});
    }

    /// Empty if it cannot or must not be shown.
    const std::optional<SourceFile>& childNamed(const std::string& name) {
        const auto [known, isNew] = children_.try_emplace(name);
        if (!isNew) return known->second;
        if (!finder_) finder_ = FileFinder::of(scene_);
        const std::optional<fs::path> found = finder_->find(name);
        if (!found) {
            outcome_.lacksFile = true;
            warn("it names " + finder_->quoted(name) + ", which is missing");
        } else if (SourceFile child{site_.nameOf(*found), realPathOf(*found), 0, file_->place, file_};
                   leadsNowhere(child)) {
            warn("it names " + finder_->quoted(name) + ", which leads back to it or lies too far below its root");
        } else if (site_.isChosen(child.name)) {
            child.isOutside = !finder_->isInside(*found);
            return known->second = std::move(child);
        }
        absentNames_ += name + '\n';
        return known->second;
    }

    static bool leadsNowhere(const SourceFile& child) {
        constexpr int deepest = 64;  // As for the pager.
        int depth = 0;
        for (const SourceFile* above = child.parent.get(); above != nullptr; above = above->parent.get()) {
            if (above->realPath == child.realPath || ++depth > deepest) return true;
        }
        return false;
    }

    void addFile(const SceneParts::File& named) {
        SourceFile& child = outcome_.files.emplace_back(childNamed(named.name).value_or(SourceFile()));
        child.id =
            portableHash(std::to_string(file_->id) + ' ' + std::to_string(uses_[child.name]++) + ' ' + child.name);
        child.inheritance = named.inheritance;
        std::vector<Ref<Group>>& holders = child.inheritance.holders;
        if (holders.empty()) return;
        // The state must outlive this scene, and its images are named from this folder.
        for (std::size_t i = file_->inheritance.holders.size(); i < holders.size(); ++i) {
            Ref<Group>& copy = copies_[holders[i]];
            if (!copy) {
                copy = clone(registry_, holders[i]);
                embedImages(registry_, copy, EmbedAs::File,
                            {FileFinder::of(scene_), reading_.allowOutside, reading_.limits, reading_.onWarning});
            }
            holders[i] = copy;
        }
        child.audience = sources_->audience();
        child.lineage = file_->lineage;
        for (const auto& [path, version] : versions()) child.lineage += fingerprintOf(path, version);
    }

    std::map<fs::path, FileVersion> versions() const {
        return sources_->versions().value_or(std::map<fs::path, FileVersion>());
    }

    /// If that fails, the finer levels still show.
    bool joinCoarsest(Document& part) try {
        const auto note = [this](const fs::path& file) {
            others_.try_emplace(site_.nameOf(file), FileVersion::of(file));
        };
        const auto prepare = [this](Document& scene, const fs::path& file) { site_.prepare(scene, file); };
        part = edit::pickLevel(registry_, std::move(part), {0, true, reading_, note, prepare}, path_);
        return true;
    } catch (const Error& error) {
        outcome_.failures.push_back({file_->name, error.inFile(path_.string())});
        outcome_.lacksFile = true;
        return false;
    }

    void convert(const SceneParts::Piece& piece, std::size_t number) {
        const std::string uri = site_.output.uriFor(file_->name, file_->id, number);
        const fs::path target = site_.output.pathOf(uri);
        const ResumeStamp stamp(request_, {site_.folder, request_.output}, entry_,
                                file_->facts(site_) + absentNames_ + (piece.hasLevels ? site_.patterns() : ""));
        const bool isDone = request_.folder.resume && stamp.isOn(target);
        const bool writes = pass_ == Pass::Write && !isDone;

        edit::Edits edits = request_.options.edits;
        edits.byName = {};
        if (!writes) edits.maxTextureSize.reset();  // It takes long, and moves no vertex.
        Document part{.root = piece.scene, .folder = scene_.folder, .sources = sources_};
        if (piece.hasLevels || edits != edit::Edits()) part.root = clone(registry_, part.root);
        if (piece.hasLevels && !joinCoarsest(part)) return;
        edit::apply(registry_, part, edits, reading_);
        const double error =
            edit::reproject(registry_, part, [this](std::span<Vec3d> points) { site_.move(*file_->place, points); });
        if (error > 0.001)
            warn("parts that are animated or turn to the viewer lie up to " +
                 std::to_string(std::lround(error * 1000)) + " mm from their place");

        const BoundingBoxd box = site_.output.boxOf(part);
        if (isEmpty(box)) return;
        outcome_.pieces[number].tiles = {{box, uri}};
        if (!isDone) outcome_.written.push_back(target);
        if (writes) {
            makeFolder(target.parent_path(), folderAudience_);
            outcome_.bytesWritten += site_.output.writeContent(
                part, uri, reading_.onWarning, [&](const fs::path& written) { stamp.putOn(written, *sources_, {}); });
        }
        outcome_.used.push_back({UsedFile::Kind::Output, uri, fingerprintOf(target, FileVersion::of(target))});
        if (isDone)
            std::ranges::for_each(stamp.furtherInputsOf(target), [this](const fs::path& each) { sources_->add(each); });
    }

    void noteSources() {
        outcome_.audience = sources_->audience();
        outcome_.lacksFile = outcome_.lacksFile || !sources_->versions();
        for (const auto& [path, version] : versions()) others_.try_emplace(site_.nameOf(path), version);
        others_.erase(file_->name);
        for (const auto& [name, version] : others_)
            outcome_.used.push_back({UsedFile::Kind::OtherInput, name, fingerprintOf(site_.folder / name, version)});
    }

    const Site& site_;
    const FolderRequest& request_;
    const Registry& registry_;
    const std::shared_ptr<const SourceFile>& file_;
    const fs::path path_;
    const Pass pass_;
    const std::shared_ptr<Sources> sources_;
    ReadOptions reading_;

    Audience folderAudience_;
    TreeEntry entry_;
    Document scene_;
    std::vector<Ref<Object>> objects_;  ///< Of the scene, so that freeing its cycles takes no walk.
    std::optional<FileFinder> finder_;
    std::map<std::string, std::optional<SourceFile>> children_;  ///< As the scene names them.
    std::string absentNames_;                                    ///< They decide which piece has which number.
    std::map<std::string, unsigned> uses_;
    std::map<Ref<Group>, Ref<Group>> copies_;
    std::map<std::string, std::optional<FileVersion>> others_;
    FileOutcome outcome_;
};

}  // namespace

void Site::move(const MapProjection& place, std::span<Vec3d> points) const {
    place.toEarth(points);
    for (Vec3d& point : points) point = transformPoint(point, fromEarth);
}

std::string Site::nameOf(const fs::path& file) const {
    if (const std::optional<std::string> name = nameInTree(folder, file); name && isSameFile(folder / *name, file))
        return *name;
    return realPathOf(file).lexically_relative(realPathOf(folder)).generic_string();
}

bool Site::isChosen(const std::string& name) const {
    const FolderOptions& options = request.folder;
    return (options.include.empty() || matchesAny(options.include, name)) && !matchesAny(options.exclude, name);
}

std::string Site::patterns() const {
    return join(request.folder.include, "\n") + '\0' + join(request.folder.exclude, "\n");
}

void Site::prepare(Document& scene, const fs::path& file) const {
    if (!isChosen(nameOf(file))) {
        scene.root = make<Group>();
        return;
    }
    if (scene.packaging.isEncrypted && !request.decrypts()) throw Error(ErrorCode::WouldExpose, cannotDecrypt);
    edit::NamedEditor(request.registry, request.options.edits.byName).apply(scene, edit::NamedEditor::Root::LeaveEmpty);
}

std::string SourceFile::facts(const Site& site) const {
    const auto& [system, origin] = place->georeference();
    return system + '\n' + exactTextOf({origin.x, origin.y, origin.z}) + exactTextOf(site.toEarth) +
           exactTextOf(inheritance.toRoot) + std::to_string(lineage) + '\n';
}

std::uint64_t fingerprintOf(const fs::path& file, const std::optional<FileVersion>& version) {
    if (!version) return 0;
    const Audience audience = Audience::of(file);
    return portableHash(file.filename().string() + ' ' + std::to_string(version->size) + ' ' +
                        std::to_string(version->modified) +
                        (audience.isEveryone ? "" : ' ' + std::to_string(audience.group.value_or(UINT32_MAX))));
}

FileOutcome convertSourceFile(const Site& site, const std::shared_ptr<const SourceFile>& file, Pass pass,
                              const WarningSink& onWarning) try {
    return FileConverter(site, file, pass, onWarning).run();
} catch (const Error& error) {
    throw withWayOut(error, site.request.options).inFile((site.folder / file->name).string());
}

}  // namespace osgserial::tiling
