#include "relinker.h"

#include <osgserial/assets/scene_names.h>
#include <osgserial/core/file_names.h>

namespace osgserial {
namespace fs = std::filesystem;
namespace {

class Relinker {
public:
    Relinker(const TreePlan& plan, const std::string& scene, const WarningSink& onWarning)
        : request_(plan.request()), layout_(plan.layout()), plan_(plan), scene_(scene), onWarning_(onWarning) {}

    std::vector<std::string> relink(const Conversion& scene, const std::shared_ptr<Sources>& outputs) const {
        std::vector<FileReference> references = scene.references();
        std::erase_if(references, [&](const FileReference& reference) {
            return request_.embeds(reference) || reference.fullName().find("://") != std::string::npos;
        });
        if (references.empty()) return {};
        const FileFinder finder = FileFinder::of(scene.document());
        // All are looked up first, since following one can respell the others of its node.
        std::vector<std::pair<const FileReference*, std::optional<fs::path>>> links;
        links.reserve(references.size());
        for (const FileReference& reference : references)
            links.emplace_back(&reference, finder.find(reference.fullName()));

        std::vector<std::string> assets;
        for (const auto& [reference, file] : links) {
            const bool isScene = reference->kind == FileReference::Kind::Scene;
            const std::optional<std::string> target = file ? layout_.nameOf(*file) : std::nullopt;
            if (target && !plan_.isChosen(*target)) checkLeftOut(*target);
            if (target && isScene) followScene(*reference, *target);
            if (target && !isScene && plan_.isChosen(*target)) assets.push_back(*target);
            if (!file && isScene) followMissingScene(*reference);
            if (file && !target && !scene.carries(*reference))
                checkOutside(*reference, finder, FileFinder::forSceneIn(layout_.output / folder_, outputs));
        }
        return assets;
    }

private:
    void followScene(const FileReference& reference, const std::string& target) const {
        std::string& name = *reference.name;
        const std::string fullName = reference.fullName();
        if (!staysInTree(fullName) && leadsSomewhere(layout_.input, fullName)) {
            warn(shown(fullName) + " would still lead into IN, so it was made relative");
            reference.setFullName(fs::path(layout_.outputNameOf(target)).lexically_relative(folder_).generic_string());
        } else if (target == layout_.rootScene) {
            name = name.substr(0, name.find_last_of("/\\") + 1) + layout_.outputNameOf(target);
        } else {
            name = layout_.withNewExtension(name);
        }
    }

    /// One of the same format is a tile of this survey that has yet to arrive, and will then be converted like the
    /// rest.
    void followMissingScene(const FileReference& reference) const {
        warn("it names " + shown(reference.fullName()) + ", which is missing");
        std::string& name = *reference.name;
        const std::optional<SceneName> own = parseSceneName(request_.registry, scene_);
        const std::optional<SceneName> named = parseSceneName(request_.registry, name);
        if (own && named && own->format == named->format && staysInTree(name)) name = layout_.withNewExtension(name);
    }

    /// Another run may bring it, unless a file of this one takes its name.
    void checkLeftOut(const std::string& target) const {
        const std::optional<std::string> rival = plan_.rivalOf(target);
        if (!rival) return warn("it names " + shown(target) + ", which is left out");
        const std::string fact =
            "it names " + shown(target) + ", which is left out, and " + shown(*rival) + " takes its place";
        if (!request_.options.force) refuse(fact + "; leave that one out instead, or add --force");
        warn(fact);
    }

    void checkOutside(const FileReference& reference, const FileFinder& before, const FileFinder& after) const {
        const std::string name = reference.fullName();
        // What only a part of the name leads to in OUT depends on how far the run has come.
        const std::optional<FoundFile> reached = after.lookUp(name);
        const bool isByChance =
            reached && reached->match == NameMatch::WithoutFolders && realNameInTree(layout_.output, reached->path);
        const auto onWarning = [this](const Warning& warning) { warn(warning.message); };
        const bool isLost = isByChance || isOutOfReach(reference, before, after, request_.options, onWarning);
        const bool needsSearchPath = leadsSomewhere(layout_.input, name) && !leadsSomewhere(layout_.output, name);
        if (!isLost && !needsSearchPath) return;
        warn(shown(name) + " lies outside IN, and the output does not reach it" +
             (reference.kind == FileReference::Kind::Scene ? "" : "; add --copy-assets --allow-outside"));
    }

    /// Whether the name, just as it is spelled, leads from the scene's place in that tree to a file.
    bool leadsSomewhere(const fs::path& tree, const std::string& name) const {
        std::error_code error;
        return fs::exists(tree / folder_ / withSlashes(name), error);
    }

    /// Whether the name, taken from the scene's folder, never leaves the tree.
    bool staysInTree(const std::string& name) const {
        return !isAbsoluteName(name) && nameInTree(".", folder_ / withSlashes(name));
    }

    std::string shown(const std::string& name) const {
        return inQuotes(request_.options.read.sources->names().shown(name));
    }

    void warn(const std::string& message) const { onWarning_({message, (layout_.input / scene_).string()}); }

    const FolderRequest& request_;
    const TreeLayout& layout_;
    const TreePlan& plan_;
    const std::string& scene_;
    const fs::path folder_ = fs::path(scene_).parent_path();
    const WarningSink& onWarning_;
};

}  // namespace

std::vector<std::string> relink(const TreePlan& plan, const std::string& name, const Conversion& scene,
                                const std::shared_ptr<Sources>& outputs, const WarningSink& onWarning) {
    return Relinker(plan, name, onWarning).relink(scene, outputs);
}

}  // namespace osgserial
