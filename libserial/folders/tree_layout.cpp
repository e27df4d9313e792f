#include "tree_layout.h"

#include <osgserial/assets/scene_names.h>
#include <osgserial/core/files.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/text.h>
#include <osgserial/core/write_context.h>

#include <algorithm>

namespace osgserial {
namespace fs = std::filesystem;

TreeLayout::TreeLayout(const FolderRequest& request)
    : input(request.input),
      output(resolveOutput(request.input, request.output, request.options.inPlace)),
      registry_(request.registry) {
    if (request.options.inPlace && !request.options.write.format.empty())
        refuse("--in-place keeps every name, so it cannot take --to; give another folder as OUT");
    if (!request.options.write.format.empty()) chooseFormat(lowerCase(request.options.write.format));
    if (isFolder(request.input)) {
        placeFolder(request);
    } else {
        placeRootScene(request);
    }
    // Without a format, scenes keep theirs, which is never that of a model.
    checkModelOptions(format != nullptr ? *format : formatFor(registry_, "osgb"), request.options.write);
    std::error_code error;
    if (fs::exists(output, error) && !fs::is_directory(output, error))
        refuse("this is a file, and a folder is needed", output.string());
}

/// From a format's name, or from an extension such as `osgt.gz`.
void TreeLayout::chooseFormat(const std::string& extension) {
    const std::string sample = "scene." + extension;
    const std::optional<SceneName> parsed = parseSceneName(registry_, sample);
    const bool isExtension = parsed && parsed->stem == "scene";
    format = &formatFor(registry_, isExtension ? parsed->format->name() : extension);
    const bool isOnlyAName = extension == format->name() && !std::ranges::count(format->extensions(), extension);
    extension_ = "." + (isOnlyAName ? std::string(format->extensions().front()) : extension);
}

void TreeLayout::placeFolder(const FolderRequest& request) {
    if (request.options.inPlace) return;
    if (!isFolder(output.string()) && parseSceneName(registry_, output.filename().string()))
        refuse("IN is a folder, so OUT must be one too; --to chooses the format, and --lod joins it into one file",
               output.string());
    holdsOutput = realNameInTree(input, output).has_value();
    // Converting a/b into a would put a/b/b/x on top of a/b/x.
    const std::optional<std::string> inputInOutput = realNameInTree(output, input);
    std::error_code error;
    if (inputInOutput && fs::exists(input / *inputInOutput, error))
        refuse("files would land inside IN; give another folder as OUT", output.string());
}

void TreeLayout::placeRootScene(const FolderRequest& request) {
    rootScene = input.filename().string();
    input = input.has_parent_path() ? input.parent_path() : ".";
    if (const TreeEntry root = entryOf(input, rootScene); !root.problem.empty()) refuse(root.problem, request.input);
    const std::string name = output.filename().string();
    const std::optional<SceneName> parsed = parseSceneName(registry_, name);
    if (!request.options.inPlace && (isFolder(output.string()) || !parsed)) return;

    rootOutput = name;
    output = output.has_parent_path() ? output.parent_path() : ".";
    if (format == nullptr && !request.options.inPlace) chooseFormat(lowerCase(name.substr(parsed->stem.size() + 1)));
}

bool TreeLayout::isScene(std::string_view name) const {
    if (name == rootScene) return true;
    const std::optional<SceneName> parsed = parseSceneName(registry_, name);
    if (!parsed || format != nullptr) return parsed.has_value();
    const FileFormat::Traits traits = traitsOf(*parsed->format);
    return traits.canWrite && !traits.isForExchange;
}

std::optional<std::string> TreeLayout::nameOf(const fs::path& file) const {
    std::optional<std::string> name = nameInTree(input, file);
    return name ? name : realNameInTree(input, file);
}

std::string TreeLayout::outputNameOf(const std::string& name) const {
    return name == rootScene && !rootOutput.empty() ? rootOutput : withNewExtension(name);
}

bool TreeLayout::isInPlaceAlready(const std::string& name) const {
    return FileVersion::of(output / name) && realNameInTree(input / name, output / name);
}

std::string TreeLayout::withNewExtension(const std::string& name) const {
    const std::optional<SceneName> parsed = parseSceneName(registry_, name);
    if (format == nullptr || !parsed || lowerCase(name.substr(parsed->stem.size())) == extension_) return name;
    return std::string(parsed->stem) + extension_;
}

std::map<std::string, std::string> TreeLayout::rivalsAmong(
    const TreeListing& sortedFiles, const std::function<bool(const std::string&)>& isChosen) const {
    std::map<std::string, std::string> rivals;
    if (format == nullptr) return rivals;

    // Names with one stem follow each other, so a name is forgotten once its stem has passed.
    struct Recent {
        std::string stemAndDot;
        std::string name;
    };
    std::vector<Recent> recent;
    if (!rootScene.empty()) recent.push_back({"", rootScene});
    sortedFiles([&](const TreeEntry& file) {
        const std::optional<SceneName> parsed = parseSceneName(registry_, file.name);
        if (file.kind != TreeEntry::Kind::File || !parsed || file.name == rootScene) return;
        std::erase_if(recent, [&](const Recent& each) { return !file.name.starts_with(each.stemAndDot); });
        for (const Recent& other : recent) {
            if (outputNameOf(other.name) != outputNameOf(file.name)) continue;
            if (isChosen(other.name)) rivals.emplace(file.name, other.name);
            if (isChosen(file.name)) rivals.emplace(other.name, file.name);
        }
        recent.push_back({std::string(parsed->stem) + ".", file.name});
    });
    return rivals;
}

}  // namespace osgserial
