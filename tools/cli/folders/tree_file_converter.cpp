#include "tree_file_converter.h"

#include <osgserial/core/dismantle.h>
#include <osgserial/core/file_names.h>
#include <osgserial/core/files.h>

#include "relinker.h"
#include "scene_names.h"

namespace osgserial::cli {
namespace fs = std::filesystem;

FileOutcome TreeFileConverter::process(const TreeEntry& file, const WarningSink& onWarning) const {
    using Action = FileOutcome::Action;
    const bool isScene = layout_.isScene(file.name);
    if (!(isScene ? shouldConvert(file) : shouldCopy(file, onWarning))) return {Action::LeftOut};

    const std::string outputName = layout_.outputNameOf(file.name);
    const fs::path input = layout_.input / file.name;
    const fs::path output = layout_.output / outputName;
    request_.reader.secret.refuseToReplace(output.string());
    std::error_code error;
    if (!request_.inPlace && fs::equivalent(input, output, error) && realNameInTree(input, output)) {
        if (!isScene) return {Action::LeftOut};
        refuse("its output would replace it; give another folder as OUT, or use --in-place");
    }

    const ResumeStamp stamp(request_, file);
    if (request_.tree.resume && stamp.isOn(entryOf(layout_.output, outputName)) &&
        (!isScene || opensWithSecret(output)))
        return {Action::Skipped};
    const Action action = isScene ? Action::Converted : Action::Copied;
    if (request_.tree.dryRun) return {action};

    makeFolder(output.parent_path());
    if (isScene) {
        convert(file, output, stamp, onWarning);
    } else {
        copyFile(input, output, stamp.time());
    }
    return {action, entryOf(layout_.output, outputName).size};
}

/// In place, a file must be changed once, however many links lead to it.
bool TreeFileConverter::shouldConvert(const TreeEntry& scene) const {
    if (!request_.inPlace) return true;
    const std::optional<std::string> realName = realNameInTree(layout_.input, layout_.input / scene.name);
    if (!realName) refuse("a link leads out of IN to this file, and --in-place changes nothing there");
    return realName == scene.name;
}

bool TreeFileConverter::shouldCopy(const TreeEntry& file, const WarningSink& onWarning) const {
    const std::string path = (layout_.input / file.name).string();
    if (request_.reader.secret.isKeptIn(path)) {
        onWarning({"this file holds the secret, so it is not copied", path});
        return false;
    }
    requireInside(path);
    if (isNeedlessUnlessNamed(path)) return false;
    if (parseSceneName(registry_, file.name)) onWarning({"copied as it is; only --to converts this format", path});
    if (request_.encrypt) onWarning({"only scenes are encrypted, so this file is copied as it is", path});
    return true;
}

/// Binary and encrypted scenes have no use for the copies of images that a conversion to text leaves.
bool TreeFileConverter::isNeedlessUnlessNamed(const fs::path& file) const {
    const bool needsNoCopies = request_.encrypt || (layout_.format != nullptr && layout_.format->isBinary());
    return needsNoCopies && layout_.rootScene.empty() && isImageCopy(file);
}

void TreeFileConverter::requireInside(const fs::path& file) const {
    if (request_.reader.allowOutside || realNameInTree(layout_.input, file)) return;
    throw Error(ErrorCode::NotAllowed, Diagnostic{"a link leads out of IN to this file", file.string()});
}

/// The stamp must not give away anything about a secret, so it does not show that the secret has changed.
bool TreeFileConverter::opensWithSecret(const fs::path& output) const {
    if (!request_.encrypt) return true;
    try {
        request_.reader.secret.forReading()->decrypt(readFile(output), request_.reader.limits);
        return true;
    } catch (const Error&) {
        return false;
    }
}

void TreeFileConverter::convert(const TreeEntry& scene, const fs::path& output, const ResumeStamp& stamp,
                                const WarningSink& onWarning) const {
    const auto relink = [&](const std::vector<FileReference>& references) {
        const Relinker relinker(registry_, request_, layout_, finder_, scene.name, onWarning);
        for (const std::string& asset : relinker.relink(references)) {
            if (!isNeedlessUnlessNamed(layout_.input / asset)) continue;
            requireInside(layout_.input / asset);
            makeFolder((layout_.output / asset).parent_path());
            copyFile(layout_.input / asset, layout_.output / asset);
        }
    };
    ConversionJob job{.input = (layout_.input / scene.name).string(),
                      .output = output.string(),
                      .format = std::string(layout_.format != nullptr ? layout_.format->name() : ""),
                      .onWarning = onWarning,
                      .tree = layout_.input,
                      .modificationTime = stamp.time()};
    const bool keepsReferences = layout_.format == nullptr || !traitsOf(*layout_.format).isForExchange;
    if (keepsReferences && !request_.inPlace) job.relink = relink;
    dismantle(registry_, convertScene(registry_, request_, job).root);

    // Among binary tiles, which OpenSceneGraph reads when compressed, a text file is easily overlooked.
    const Format* named = registry_.findFormat(extensionOf(job.output));
    if (request_.compressor.value_or("none") != "none" && named != nullptr && !named->isBinary() &&
        !traitsOf(*named).isForExchange)
        onWarning({"this text is compressed as a whole, so OpenSceneGraph cannot read it", job.output});
}

}  // namespace osgserial::cli
