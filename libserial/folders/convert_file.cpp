#include <osgserial/assets/assets.h>
#include <osgserial/assets/file_tree.h>
#include <osgserial/assets/georeference.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/assets/unknown_references.h>
#include <osgserial/core/clone.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/image.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/paths.h>
#include <osgserial/folders/folders.h>
#include <osgserial/meaning/roles.h>

#include <algorithm>
#include <set>

#include <osgserial/folders/conversion.h>
#include "tileset_to_scenes.h"
#include "unknown_links.h"

namespace osgserial {
namespace fs = std::filesystem;
namespace {

bool namesScene(const FileReference& reference) { return reference.kind == FileReference::Kind::Scene; }

/// Is no Error, which a join would take for a damaged tile and get round.
struct RefusedEdit {
    Error error;
};

/// Converts one or more inputs into one file.
class FileConversion {
public:
    /// `output` is empty for memory. `open` is the input, if that has been read already.
    FileConversion(const Registry& registry, const Source& input, fs::path output, const ConvertOptions& options,
                   const Document* open = nullptr)
        : registry_(registry),
          input_(input),
          open_(open),
          output_(std::move(output)),
          options_(withFormat(completed(options))),
          sources_(*options_.read.sources),
          schema_(registry, options.schemaOutput, input.path, output_),
          named_(registry, options_.edits.byName),
          scene_(registry, options_, output_, options_.read.sources, [this](const Warning& each) { warn(each); }) {}

    Document run(Bytes* memory) try {
        if (options_.inPlace && open_ == nullptr) sources_.allowReplacing(input_.path, FileVersion::of(input_.path));
        if (format_ != nullptr) requireFitFor(format_, options_);
        requirePlaceForOutput();
        requirePlaceForSchema();
        requireRootToRecentre(registry_, input_.path, options_);

        // An open survey names its tiles, as a merged scene does.
        const bool namesTiles = open_ != nullptr && isSurvey(input_) && !isExport(format_);
        options_.mergeWith.empty() && !namesTiles ? load(scene_, input_) : merge();
        requireMatches();
        if (options_.edits != edit::Edits()) step("changing " + input_.name);
        scene_.edit(options_.edits);

        if (replacesAFile()) protectNamedFiles(scene_.document(), scene_.references());
        const bool isScene = !isExport(&scene_.format());
        if (isScene) requireNoPages(scene_.references());
        if (isScene) checkReferences();
        scene_.placeAssets();
        if (isScene && options_.write.encryptWith && scene_.isEncryptedAlone()) warnAboutPlainFiles();
        if (!options_.secretFiles.empty() && !options_.write.decrypt && !scene_.encryption())
            refuse("this file is not encrypted; to encrypt the output, add --encrypt", input_.name);

        step("writing " + output_.string());
        if (memory != nullptr) {
            *memory = scene_.writeToMemory();
            requirePlaceForSchema();
        } else {
            scene_.write({.beforeCommit = [this](const auto&... /*written*/) { requirePlaceForSchema(); }});
        }
        schema_.write();
        return scene_.document();
    } catch (const Error& error) {
        throw withWayOut(error, options_);
    }

private:
    /// In place and in memory, the format is the input's unless one is named.
    ConvertOptions withFormat(ConvertOptions options) {
        if (options.write.format.empty() && (options.inPlace || output_.empty())) return options;
        format_ = &formatFor(registry_, options.write.format, output_);
        options.write.format = format_->name();
        return options;
    }

    void step(const std::string& what) const {
        if (options_.onStep) options_.onStep(what);
    }

    void warn(const Warning& warning) const {
        if (options_.onWarning) options_.onWarning(warning);
    }

    bool isSurvey(const Source& source) const { return !source.bytes && sources_.files().isFolder(source.path); }

    bool replacesAFile() const { return !options_.inPlace && FileVersion::of(output_); }

    /// Keeps OUT from replacing a scene that the input leads to, whether or not that is joined. Only the scenes in
    /// OUT's folder and above it are followed, which spares reading a whole survey.
    void protectScenesBelow(const Document& input) const {
        if (!replacesAFile() || !sources_.files().isDisk()) return;
        const bool mayBeTile = isTileName(registry_, output_.native());
        ReadOptions reading = options_.read;
        reading.sources = sources_.forAnotherResult();
        reading.folder.reset();
        reading.onWarning = {};
        std::set<fs::path> seen;
        std::vector<fs::path> waiting;
        const auto protect = [&](Document scene) {
            scene.sources = options_.read.sources;
            const std::vector<FileReference> references = fileReferencesOf(registry_, scene.root);
            protectNamedFiles(scene, references);
            const FileFinder finder = FileFinder::of(scene);
            for (const FileReference& reference : references) {
                const auto file = mayBeTile && namesScene(reference) ? finder.find(reference.fullName()) : std::nullopt;
                if (file && realNameInTree(file->parent_path(), output_) && seen.insert(realPathOf(*file)).second)
                    waiting.push_back(*file);
            }
        };
        for (protect(input); !waiting.empty();) {
            const fs::path file = waiting.back();
            waiting.pop_back();
            try {
                protect(readDocument(registry_, file, reading));
            } catch (const Error&) {
                // It leads nowhere.
            }
        }
    }

    void requirePlaceForOutput() const {
        // A shell's *.osgt ends in a scene that is no OUT.
        if (!options_.mergeWith.empty() && !options_.force && !options_.inPlace && FileVersion::of(output_))
            refuse("--merge would replace this file; name a new OUT last, or add --force", output_);

        const auto requireOutside = [this](const Source& source) {
            if (isSurvey(source) && isTileName(registry_, output_.native()) && realNameInTree(source.path, output_))
                refuse("it would count as a tile of " + source.name + " from then on; put it outside that folder",
                       output_);
        };
        requireOutside(input_);
        std::ranges::for_each(options_.mergeWith, requireOutside);
    }

    void requirePlaceForSchema() const {
        if (schema_.replacesAFile()) sources_.requireReplaceable(options_.schemaOutput);
    }

    void requireMatches() const try { named_.requireMatches(); } catch (const Error& error) {
        throw options_.mergeWith.empty() ? error.inFile(input_.name) : error;
    }

    void editJoinedFile(Document& scene, const fs::path& file, const Source& input) try {
        named_.apply(scene, edit::NamedEditor::Root::LeaveEmpty);
        // The roots of a survey are found before any edit, by the names that its files have.
        const auto isTile = [this](const std::string& name) { return isTileName(registry_, name); };
        if (isSurvey(input) && std::ranges::any_of(named_.newFileNames(), isTile))
            refuse("--repath would change which tiles this survey loads; convert it to a folder first, and join that");
    } catch (const Error& error) {
        throw RefusedEdit{error.inFile(file.string())};
    }

    /// Reads one input, with the files that it leads to if a level is to be joined. Each gets the edits by name as it
    /// is read, so that they meet the names and LODs that the files have.
    void load(Conversion& part, const Source& source) try {
        const bool follows = options_.followsFiles && isExport(format_);
        const edit::JoinOptions joining{
            options_.level.value_or(edit::finestLevel), options_.write.allowLoss, part.readOptions(source.name),
            [this](const fs::path& file) { step("reading " + file.string()); },
            [&](Document& scene, const fs::path& file) { editJoinedFile(scene, file, source); }};
        step("reading " + source.name);
        const bool isOpen = open_ != nullptr && &source == &input_;
        if (isSurvey(source) && !isOpen) {
            if (!options_.level && !follows) refuse("a folder becomes one scene only with --lod, or in an export");
            return part.take(edit::joinSurvey(registry_, source.path, joining), source.name);
        }
        isOpen ? part.take(*open_, source.name) : part.read(source);
        protectScenesBelow(part.document());
        part.editByName(named_);
        Document tile = part.document();
        const bool joins = options_.level || (follows && std::ranges::any_of(part.references(), namesScene));
        const bool givesPlace = sources_.place() != PlaceOverride();
        if (isOpen && (joins || givesPlace || isExport(format_))) tile.root = clone(registry_, tile.root);
        if (joins) return part.take(edit::pickLevel(registry_, std::move(tile), joining, source.path), source.name);
        if (!isExport(format_) && !source.bytes && !output_.empty() && part.hasUnknownObjects())
            checkUnknownLinks(part.document(), finderOfOutput(), joining.read);

        const bool isExportedTile =
            isExport(format_) && isTileName(registry_, source.path.native()) && as<Node>(tile.root);
        if (!givesPlace && (!isExportedTile || statedGeoreferenceOf(tile))) return;
        if (const std::optional<Georeference> place = georeferenceOf(tile)) {
            setGeoreference(tile, place);
            part.take(tile, source.name);
        }
    } catch (const RefusedEdit& refused) {
        throw Error(refused.error);
    } catch (const Error& error) {
        throw error.inFile(source.name);
    }

    void merge() {
        requireOneInputFor(sources_.place(), 1 + options_.mergeWith.size());
        std::vector<Document> parts;
        const auto add = [&](const Source& source) {
            Conversion part = scene_;
            load(part, source);
            if (!asNode(parts.emplace_back(part.document()).root))
                refuse("only scenes can be merged, and this file holds an image or another object", source.name);
            if (isExport(format_)) parts.back().root = worldOf(parts.back().root);
        };
        add(input_);
        std::ranges::for_each(options_.mergeWith, add);
        scene_.take(edit::merge(registry_, parts, output_.parent_path(), scene_.readOptions(output_)), output_);
        if (!isExport(format_) && !output_.empty()) checkChildrenOfMerge();
    }

    void checkChildrenOfMerge() const {
        const FileFinder before = FileFinder::of(scene_.document()), after = finderOfOutput();
        std::set<std::string> outside;
        for (const FileReference& reference : scene_.references()) {
            const auto file = namesScene(reference) ? before.find(reference.fullName()) : std::nullopt;
            if (file && !sources_.files().isDisk())
                refuse("it could not load " + before.quoted(reference.fullName()) +
                           " from the resolver; join a level, as --lod does",
                       output_);
            if (file && !after.isInside(*file)) outside.insert(reference.fullName());
        }
        warnAbout(outside, "osgserial will need --allow-outside for", "; or put OUT in a folder above all inputs");
    }

    FileFinder finderOfOutput() const {
        return FileFinder::forSceneIn(output_.parent_path(),
                                      sourcesFor({.limits = options_.read.limits, .names = sources_.names()}));
    }

    void warnAbout(const std::set<std::string>& names, const std::string& problem, const std::string& wayOut) const {
        if (names.empty()) return;
        const std::string more = names.size() > 1 ? " and " + std::to_string(names.size() - 1) + " more" : "";
        warn({problem + " " + inQuotes(sources_.names().shown(*names.begin())) + more + wayOut, output_});
    }

    /// Names stay as they are, so from another folder they may lead elsewhere.
    void checkReferences() const try {
        const std::vector<FileReference> references = scene_.references();
        if (references.empty() || input_.bytes || output_.empty()) return;
        if (sources_.files().isDisk() && isSameFile(scene_.document().folder, output_.parent_path())) return;

        const FileFinder before = FileFinder::of(scene_.document());
        const FileFinder after = finderOfOutput();
        const WarningSink onWarning = scene_.readOptions(output_).onWarning;
        std::set<std::string> seen, assets, scenes;
        for (const FileReference& reference : references) {
            if (scene_.carries(reference) || !seen.insert(reference.fullName()).second) continue;
            if (named_.newFileNames().contains(reference.fullName()) && after.find(reference.fullName())) continue;
            if (isOutOfReach(reference, before, after, options_, onWarning))
                (namesScene(reference) ? scenes : assets).insert(reference.fullName());
        }
        const bool mayEmbed = options_.images != ConvertOptions::Images::Embed && !options_.write.encryptWith;
        const std::string alone = mayEmbed ? "; add --images embed" : "; encrypt its whole folder instead";
        const std::string withOthers = mayEmbed ? "; add --copy-assets or --images embed" : "; add --copy-assets";
        warnAbout(assets, "from here the scene does not reach", scene_.isEncryptedAlone() ? alone : withOthers);
        warnAbout(scenes, "from here the scene does not reach",
                  "; add --recursive, or put its child files in the same place relative to it");
    } catch (const Error& error) {
        throw error.inFile(output_.string());
    }

    /// These are inputs, which other scenes may need as they are.
    void warnAboutPlainFiles() const {
        const FileFinder finder = finderOfOutput();
        std::set<std::string> children;
        for (const FileReference& reference : scene_.references()) {
            const auto file = namesScene(reference) ? finder.find(reference.fullName()) : std::nullopt;
            if (file && !envelopeOfFile(*file)) children.insert(reference.fullName());
        }
        for (const UnknownReference& reference : unknownReferencesOf(scene_.document())) {
            if (!envelopeOfFile(reference.file)) children.insert(reference.name);
        }
        warnAbout(children, "the files that it loads stay plain:", "; encrypt their folder, or add --recursive");
        if (!options_.inPlace) return;

        std::set<std::string> pictures;
        forEachObject(registry_, scene_.document().root, [&](const Ref<Object>& object) {
            const Ref<Image> image = as<Image>(object);
            if (!image || image->storage != Image::Storage::EmbeddedFile) return;
            for (const std::string& name : {image->fileName, sideFileName(registry_, *image)}) {
                const auto file = finder.find(name);
                if (file && !envelopeOfFile(*file)) pictures.insert(file->lexically_normal().string());
            }
        });
        warnAbout(pictures, "a plain copy of an image stays:", "; delete it unless another scene needs it");
    }

    const Registry& registry_;
    const Source& input_;
    const Document* open_;
    const fs::path output_;
    const Format* format_ = nullptr;  ///< Null if it is that of the input.
    const ConvertOptions options_;
    Sources& sources_;
    const SchemaOutput schema_;
    edit::NamedEditor named_;
    Conversion scene_;
};

/// Empty unless it is a file or folder that an output could replace.
fs::path pathOnDisk(const Source& input, const ReadOptions& options) {
    return (options.sources ? options.sources->files().isDisk() : !options.resolver) ? input.path : fs::path();
}

}  // namespace

Document convertFile(const Registry& registry, const Source& input, const fs::path& output,
                     const ConvertOptions& options) {
    if (makesTileset(output, options)) {
        if (input.bytes) refuse("a tileset is made from files, and not from memory", input.name);
        const FolderReport report = convertFolder(registry, input.path, output, options, {{options.write.threads}});
        for (const WarningKind& kind : report.warnings) {
            if (options.onWarning) options.onWarning(kind.first);
        }
        if (!report.failures.empty()) throw Error(report.failures.front().error);
        return {};
    }
    const fs::path target = resolveOutput(pathOnDisk(input, options.read), output, options.inPlace);
    if (isFolder(target) || !target.has_filename()) refuse("this makes one scene, so OUT must be a file", target);
    return FileConversion(registry, input, target, options).run(nullptr);
}

Document convertFile(const Registry& registry, const Source& input, Bytes& output, const ConvertOptions& options) {
    if (options.inPlace) refuse("--in-place needs one file that is both IN and OUT");
    return FileConversion(registry, input, {}, options).run(&output);
}

void convertDocument(const Registry& registry, const Document& scene, const fs::path& input, const fs::path& output,
                     ConvertOptions options) {
    if (options.edits != edit::Edits()) refuse("an open scene is converted as it is; edit::apply() changes one");
    if (scene.sources) options.read.sources = scene.sources;
    const fs::path target = resolveOutput(pathOnDisk(input, options.read), output, options.inPlace);
    FileConversion(registry, Source(input), target, options, &scene).run(nullptr);
}

ConvertOptions asConvertOptions(const RekeyOptions& options) {
    ConvertOptions converting;
    converting.read = options.read;
    converting.inPlace = options.inPlace;
    converting.force = options.force;
    converting.secretFiles = options.secretFiles;
    return converting;
}

void rekeyFile(const Source& input, const fs::path& output, const RekeyOptions& options) {
    const fs::path target = resolveOutput(input.path, output, options.inPlace);
    const std::shared_ptr<Sources> sources = completed(asConvertOptions(options)).read.sources;
    if (!sources->keys() || !options.newKeys) refuse("rekeying needs the old keys and the new");
    if (options.inPlace) sources->allowReplacing(input.path, FileVersion::of(input.path));
    sources->add(input.path);
    try {
        const Bytes file = input.bytes ? Bytes() : readFile(input.path);
        writeFile(target, rekeyed(input.bytes.value_or(file), *sources->keys(), *options.newKeys, options.read.limits),
                  {sources});
    } catch (const Error& error) {
        throw error.inFile(input.name);
    }
}

}  // namespace osgserial
