#include "joining.h"

#include <osgserial/assets/assets.h>
#include <osgserial/assets/file_tree.h>
#include <osgserial/assets/georeference.h>
#include <osgserial/assets/references.h>
#include <osgserial/core/clone.h>
#include <osgserial/core/file_names.h>
#include <osgserial/editing/reprojection.h>
#include <osgserial/scene/user_values.h>

#include <algorithm>
#include <cmath>

#include "edited_scene.h"

namespace osgserial::edit {
namespace fs = std::filesystem;
namespace {

/// All in the merged scene's folder counts as inside, so a part must not come to name what it could not take in alone.
void requireInside(const Document& part, const FileFinder& merged, const Context& context) {
    const FileFinder own = FileFinder::forSceneIn(part.folder, context.sources);
    for (const FileReference& reference : fileReferencesOf(context.registry, part.root)) {
        const std::optional<fs::path> file = merged.find(reference.fullName());
        if (file && merged.isInside(*file)) own.requireInside(*file, reference.fullName());
    }
}

/// The same for a name that leads to no file from the part's own folder.
void requireStillMissing(const Document& part, const FileFinder& merged, const Context& context) {
    const FileFinder own = FileFinder::forSceneIn(part.folder, context.sources);
    for (const FileReference& reference : fileReferencesOf(context.registry, part.root)) {
        const std::string name = reference.fullName();
        const std::optional<fs::path> file = own.find(name) ? std::nullopt : merged.find(name);
        if (!file || own.isInside(*file)) continue;
        throw Error(ErrorCode::NotAllowed, "the scene in " + inQuotes(part.folder) + " names " + own.quoted(name) +
                                               ", which is missing there, and once merged that would lead to " +
                                               inQuotes(file->lexically_normal().string()) +
                                               "; put OUT in another folder");
    }
}

/// Copies as much of a part as taking its place on the map away would change.
void detachPlace(Document& part, const Registry& registry) {
    const Ref<Node> root = rootNodeOf(part);
    if (const Node& node = *root; typeid(node) != typeid(Group) || !userValueOf<std::string>(node, "SRSOrigin")) {
        part.root = clone(registry, part.root);
        return;
    }
    const auto top = make<Group>(*as<Group>(root));
    top->userDataContainer = clone(registry, top->userDataContainer);
    part.root = top;
}

}  // namespace

Ref<Node> Assembly::takeIn(const Document& part) {
    widenHeader(part);
    if (liesInFolder(part)) return rootNodeOf(part);
    for (const FileReference& reference : fileReferencesOf(context_.registry, part.root)) {
        if (reference.kind != FileReference::Kind::Scene)
            *reference.name = nameFromFolder(part, *reference.name).value_or(*reference.name);
    }
    return rootNodeOf(part);
}

void Assembly::renameChildFiles(const Document& part) const {
    if (liesInFolder(part)) return;
    // All are looked up first, since a new name respells the others of its node.
    std::vector<std::pair<FileReference, std::string>> renamed;
    for (const FileReference& reference : fileReferencesOf(context_.registry, part.root)) {
        if (reference.kind != FileReference::Kind::Scene) continue;
        std::string name = reference.fullName();
        // One that is missing may yet arrive beside the scene that names it.
        if (!isAbsoluteName(name) && !FileFinder::of(part).find(name))
            name = finder_.nameOf(fs::path(part.folder) / withSlashes(name));
        else
            name = nameFromFolder(part, name).value_or(name);
        renamed.emplace_back(reference, name);
    }
    for (const auto& [reference, name] : renamed) reference.setFullName(name);
}

Document Assembly::finish(std::vector<Ref<Node>> nodes) {
    Document whole = std::move(whole_.value());
    if (nodes.size() == 1 && !nodes.front()->provenance.standsFor) {
        whole.root = nodes.front();
    } else {
        const auto group = make<Group>();
        group->children = std::move(nodes);
        whole.root = group;
    }
    whole.folder = folder_;
    whole.header.content = ContentType::Scene;
    EditedScene(whole, context_).refreshSchema();
    return whole;
}

void Assembly::widenHeader(const Document& part) {
    if (!whole_) {
        whole_ = part;
        whole_->root.reset();
        whole_->origins.clear();  // So that writing fits the header to the unknown content of all parts alike.
        return;
    }
    if (part.rest) context_.onWarning({"what follows the scene in one of the files is left out"});
    whole_->highestId = std::max(whole_->highestId, part.highestId);
    whole_->packaging.isEncrypted |= part.packaging.isEncrypted;
    FileHeader& header = whole_->header;
    if (part.header.version > header.version) {
        header.version = part.header.version;
        header.binary.blockSizes = part.header.binary.blockSizes;
        header.binary.statedVersion = part.header.binary.statedVersion;
        whole_->layoutVariants = part.layoutVariants;
    }
    for (const Domain& domain : part.header.domains) {
        auto known = std::ranges::find(header.domains, domain.name, &Domain::name);
        if (known == header.domains.end()) known = header.domains.insert(known, domain);
        known->version = std::max(known->version, domain.version);
    }
}

bool Assembly::liesInFolder(const Document& part) const {
    const FileSystem& files = context_.sources->files();
    return files.realPathOf(part.folder) == files.realPathOf(folder_);
}

std::optional<std::string> Assembly::nameFromFolder(const Document& part, std::string_view name) const {
    const std::optional<FoundFile> file = FileFinder::of(part).lookUp(name);
    if (!file) return std::nullopt;
    if (file->match == NameMatch::AsNamed && (isAbsoluteName(name) || finder_.find(name) == file->path))
        return std::nullopt;
    const std::string renamed = finder_.nameOf(file->path);
    return file->match >= NameMatch::OtherEncoding ? context_.sources->names().spelled(renamed) : renamed;
}

void concludePlacing(const CommonOrigin& origin, const Context& context) {
    if (origin.largestError <= CommonOrigin::allowedError) return origin.report(context.onWarning);
    throw Error(ErrorCode::Unsupported,
                "a part in another reference system can only be placed as a whole, and would be up to " +
                    std::to_string(std::lround(origin.largestError * 100)) +
                    " cm off at its edges; add --lod finest if it loads files, or take out what is animated or of an "
                    "unknown class");
}

Document mergeScenes(const std::vector<Document>& parts, const fs::path& folder, const Context& context) {
    const FileSystem& files = context.sources->files();
    Assembly assembly(folder.string(), context);
    CommonOrigin origin;
    std::vector<Ref<Node>> roots;
    for (const Document& part : parts) context.sources->addFolder(part.folder);
    const FileFinder merged = FileFinder::forSceneIn(folder, context.sources);
    for (Document part : parts) {
        if (!context.allowOutside) requireStillMissing(part, merged, context);
        const std::optional<Georeference> own = georeferenceOf(part);
        const bool staysPut = files.isDisk() && assembly.liesInFolder(part);
        if (!staysPut && !fileReferencesOf(context.registry, part.root).empty()) {
            part.root = clone(context.registry, part.root);
        } else if (own && (parts.size() == 1 || statedGeoreferenceOf(part))) {
            detachPlace(part, context.registry);
        }
        // From the merged scene's folder these images would count as outside, though the user named their scene.
        if (!files.isDisk() || !nameInTree(files.realPathOf(folder), files.realPathOf(part.folder))) {
            embedImages(context.registry, part.root, EmbedAs::File,
                        {FileFinder::of(part), context.allowOutside, context.limits, context.onWarning});
        }
        if (own) setGeoreference(part, std::nullopt);
        assembly.renameChildFiles(part);
        part.root = assembly.takeIn(part);
        roots.push_back(placedAt(context.registry, origin, part, own));
        if (!context.allowOutside) requireInside(part, merged, context);
    }
    concludePlacing(origin, context);
    Document whole = assembly.finish(std::move(roots));
    if (origin.georeference) {
        setGeoreference(whole, origin.georeference);
        EditedScene(whole, context).refreshSchema();
    }
    return whole;
}

}  // namespace osgserial::edit
