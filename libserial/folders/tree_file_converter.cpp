#include "tree_file_converter.h"

#include <osgserial/assets/assets.h>
#include <osgserial/assets/georeference.h>
#include <osgserial/assets/scene_names.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/sealed_folders.h>
#include <osgserial/platform/file.h>

#include "relinker.h"
#include "unknown_links.h"

namespace osgserial {
namespace fs = std::filesystem;

TreeFileConverter::TreeFileConverter(const FolderRequest& request, const TreeLayout& layout, const TreePlan& plan,
                                     EditJournal* journal)
    : request_(request),
      layout_(layout),
      plan_(plan),
      journal_(journal),
      options_(request.options),
      outputs_(sourcesFor({.names = request.options.read.sources->names()})),
      keepsBytes_(request.changesEncryption() && layout.rootScene.empty() && !request.changesContent()) {
    if (layout.format != nullptr) options_.write.format = layout.format->name();
}

FileOutcome TreeFileConverter::process(const TreeEntry& file, const WarningSink& onWarning) const {
    using Action = FileOutcome::Action;
    if (!isWanted(file, onWarning)) return {Action::LeftOut};
    if (const std::optional<std::string> rival = plan_.rivalOf(file.name)) {
        refuse("both this and " + inQuotes(*rival) + " would become " + inQuotes(layout_.outputNameOf(file.name)) +
               "; choose one with --include or --exclude");
    }

    const bool isScene = layout_.isScene(file.name);
    const bool isParsed = isScene && !keepsBytes_;
    const std::string outputName = layout_.outputNameOf(file.name);
    Turn turn{file, layout_.input / file.name, layout_.output / outputName, request_.newSources(),
              layout_.stampFor(request_, file, isScene && plan_.isPlaced(file.name))};
    turn.sources->restrictTo(audienceOfFolders(file.name));
    if (request_.options.inPlace) turn.sources->allowReplacing(turn.input, FileVersion::of(turn.input));
    const bool recentres = request_.recentres(file.name);
    if (journal_ != nullptr && (isParsed || recentres)) turn.journalEntry = journal_->lookUp(file.name);
    if (isDone(turn, isParsed)) return {Action::Skipped};
    const Action action = isScene ? Action::Converted : Action::Copied;
    if (request_.folder.dryRun) return {action};

    makeFoldersLike(layout_.input, layout_.output, fs::path(outputName).parent_path());
    if (isParsed) {
        if (!convert(turn, onWarning)) return {Action::LeftOut};
    } else {
        const std::optional<Vec3d> translation =
            recentres && turn.needsEdit() ? translationOf(request_.options.edits) : std::nullopt;
        copy(
            turn.input, turn.output, turn.sources, [&](const fs::path& written) { record(turn, written, {}); },
            translation);
    }
    return {action, entryOf(layout_.output, outputName).size};
}

bool TreeFileConverter::isWanted(const TreeEntry& file, const WarningSink& onWarning) const {
    const bool isScene = layout_.isScene(file.name);
    const std::string path = (layout_.input / file.name).string();
    if (request_.holdsSecret(path)) {
        onWarning({"this file holds the secret, so it is left out", path});
        return false;
    }
    if (request_.options.inPlace) {
        // A file must be changed once, however many links lead to it.
        const std::optional<std::string> realName = realNameInTree(layout_.input, path);
        if (!realName) refuse("a link leads out of IN to this file, and --in-place changes nothing there");
        return realName == file.name && (!request_.rekeys || envelopeOfFile(path));
    }
    if (isScene) return true;
    requireInside(path);
    if (isNeedlessUnlessNamed(path) || layout_.isInPlaceAlready(file.name)) return false;
    if (parseSceneName(request_.registry, file.name) && !keepsBytes_)
        onWarning({"copied as it is; only --to converts this format", path});
    return true;
}

/// What the folders around an input kept from others, where those of an existing OUT do not.
Audience TreeFileConverter::audienceOfFolders(fs::path name) const {
    Audience audience;
    while (!name.empty() && !request_.options.inPlace) {
        name = name.parent_path();
        const Audience before = Audience::of(layout_.input / name);
        if (before.isEveryone || !isFolder(layout_.output / name)) continue;
        const Audience after = Audience::of(layout_.output / name);
        if ((before & after) != after) audience = audience & before;
    }
    return audience;
}

bool TreeFileConverter::isDone(const Turn& turn, bool isParsed) const {
    if (turn.journalEntry && turn.journalEntry->state == EditJournal::Entry::State::Unknown) {
        refuse(
            "it may have this edit or not, since it was changed or copied after that began; put back its original or "
            "take it out, or if the edit was finished, leave out --resume to edit every scene once more");
    }
    if (turn.journalEntry) return turn.journalEntry->state == EditJournal::Entry::State::Done;
    if (request_.options.inPlace && !isParsed) return hasWantedEncryption(turn.output);
    return request_.folder.resume && turn.stamp.isOn(turn.output) && hasWantedEncryption(turn.output);
}

/// A stamp must not give away anything about a secret, so it does not show that the secret has changed.
bool TreeFileConverter::hasWantedEncryption(const fs::path& output) const {
    const std::optional<Envelope> envelope = envelopeOfFile(output);
    if (!envelope) return !request_.encrypts() && !isEncrypted(readStartOfFile(output, 16));
    if (request_.decrypts()) return false;
    return envelope->seal == request_.keysOfOutput()->folders().sealFor(output) && request_.opensAsOutput(output);
}

/// Binary scenes have no use for the copies of images that a conversion to text leaves.
bool TreeFileConverter::isNeedlessUnlessNamed(const fs::path& file) const {
    return layout_.format != nullptr && layout_.format->isBinary() && layout_.rootScene.empty() &&
           isImageCopy(file, *request_.newSources());
}

void TreeFileConverter::requireInside(const fs::path& file) const {
    if (request_.options.read.allowOutside || realNameInTree(layout_.input, file)) return;
    throw Error(ErrorCode::NotAllowed, Diagnostic{"a link leads out of IN to this file", file.string()});
}

void TreeFileConverter::record(const Turn& turn, const fs::path& written,
                               const std::vector<fs::path>& sideFiles) const {
    if (turn.journalEntry) return journal_->record(*turn.journalEntry, written, plan_.isPlaced(turn.file.name));
    turn.stamp.putOn(written, *turn.sources, sideFiles);
}

void TreeFileConverter::copy(const fs::path& input, const fs::path& output, const std::shared_ptr<Sources>& sources,
                             const BeforeCommit& beforeCommit, const std::optional<Vec3d>& translation) const {
    FileOptions file{.sources = sources, .isExecutable = mayAccess(input, Access::Execute)};
    if (!translation && !request_.encrypts() && !isEncrypted(readStartOfFile(input, 16))) {
        request_.keys()->folders().check(input, std::nullopt);
        return copyFile(input, output, file, beforeCommit);
    }
    const Bytes content = translation ? recentredMetadata(sources->read(input), *translation) : sources->read(input);
    file.encryption = encryptionFor({.root = nullptr, .sources = sources}, options_.write);
    writeFile(output, content, file, [&](const fs::path& written) {
        if (options_.write.verify) {
            const Bytes bytes = readFile(written);
            if ((file.encryption ? file.encryption.keys->decrypt(bytes, options_.read.limits) : bytes) != content)
                throw Error(ErrorCode::VerificationFailed, "verification failed, so nothing was written");
        }
        if (beforeCommit) beforeCommit(written);
    });
}

bool TreeFileConverter::convert(const Turn& turn, const WarningSink& onWarning) const try {
    Conversion scene(request_.registry, options_, turn.output, turn.sources, onWarning, layout_.input);
    scene.read(turn.input);
    edit::NamedEditor editor(request_.registry, options_.edits.byName);
    if (turn.needsEdit() && !scene.editByName(editor) && request_.onlyEditsByNameInPlace()) {
        dismantle(request_.registry, scene.document().root);
        return false;
    }
    if (turn.needsEdit()) scene.edit(plan_.editsOf(turn.file.name), plan_.isRecentredByMetadata(turn.file.name));
    if (options_.copyAssets) {
        std::vector<FileReference> scenes = scene.references();
        std::erase_if(scenes, [](const FileReference& each) { return each.kind != FileReference::Kind::Scene; });
        repairNames(scenes, FileFinder::of(scene.document()));
    }

    checkUnknownLinks(plan_, turn.file.name, scene);
    std::vector<fs::path> copies;
    if (!layout_.isExport() && !request_.options.inPlace) {
        for (const std::string& asset : relink(plan_, turn.file.name, scene, outputs_, onWarning)) {
            if (!isNeedlessUnlessNamed(layout_.input / asset)) continue;
            requireInside(layout_.input / asset);
            makeFoldersLike(layout_.input, layout_.output, fs::path(asset).parent_path());
            copy(layout_.input / asset, copies.emplace_back(layout_.output / asset), request_.newSources());
        }
    }
    scene.placeAssets();
    scene.write({.beforeCommit = [&](const fs::path& written, std::vector<fs::path> sideFiles) {
        sideFiles.insert(sideFiles.end(), copies.begin(), copies.end());
        record(turn, written, sideFiles);
    }});
    dismantle(request_.registry, scene.document().root);

    // Among binary tiles, which OpenSceneGraph reads when compressed, a text file is easily overlooked.
    const Format* named = request_.registry.findFormat(extensionOf(turn.output.native()));
    if (request_.options.write.compressor.value_or("none") != "none" && named != nullptr && !named->isBinary() &&
        !isExport(named))
        onWarning({"this text is compressed as a whole, so OpenSceneGraph cannot read it", turn.output});
    return true;
} catch (const Error& error) {
    throw withWayOut(error, options_);
}

}  // namespace osgserial
