#include "joining.h"

#include <osgserial/assets/assets.h>
#include <osgserial/assets/references.h>
#include <osgserial/scene/lod.h>

#include <algorithm>

#include "workpiece.h"

namespace osgserial::edit {
namespace fs = std::filesystem;
namespace {

bool hasUnknownContent(const Document& document, const Context& context) {
    bool found = false;
    forEachObject(context.registry, document.root,
                  [&](const Ref<Object>& object) { found = found || object->provenance.remnant; });
    return found;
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
    const std::vector<FileReference> references = fileReferencesOf(context_.registry, part.root);
    for (const FileReference& reference : references) {
        if (reference.kind == FileReference::Kind::Scene)
            *reference.name = nameFromFolder(part, reference.fullName()).value_or(reference.fullName());
    }
    for (const FileReference& reference : references) {
        if (const auto paged = as<PagedLOD>(reference.owner)) paged->databasePath.clear();
        if (const auto proxy = as<ProxyNode>(reference.owner)) proxy->databasePath.clear();
    }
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
    Workpiece(whole, context_).refreshSchema();
    return whole;
}

void Assembly::widenHeader(const Document& part) {
    if (!whole_) {
        whole_ = part;
        whole_->root.reset();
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
    std::error_code error;
    return fs::equivalent("." / fs::path(part.folder), "." / fs::path(folder_), error);
}

std::optional<std::string> Assembly::nameFromFolder(const Document& part, std::string_view name) const {
    const std::optional<fs::path> file = FileFinder({part.folder}).find(name);
    if (!file || (name.starts_with('/') && *file == name)) return std::nullopt;
    return (fs::relative(file->parent_path(), "." / fs::path(folder_)) / file->filename())
        .lexically_normal()
        .generic_string();
}

Document mergeScenes(const std::vector<Document>& parts, const Context& context) {
    const fs::path folder = fs::canonical("." / fs::path(parts.at(0).folder));
    Assembly assembly(parts.front().folder, context);
    std::vector<Ref<Node>> roots;
    for (const Document& part : parts) {
        // From the merged scene's folder these images would count as outside, though the user named their scene.
        if (*fs::relative("." / fs::path(part.folder), folder).begin() == "..") {
            embedImages(context.registry, part.root, EmbedAs::File,
{FileFinder::of(part), context.allowOutside, context.limits, context.onWarning});
        }
        assembly.renameChildFiles(part);
        roots.push_back(assembly.takeIn(part));
    }
    Document whole = assembly.finish(std::move(roots));
    for (const Document& part : parts) {
        if (part.header.version == whole.header.version || !hasUnknownContent(part, context)) continue;
        context.onWarning({"unknown classes keep the layout of file version " + std::to_string(part.header.version) +
                           " in a file of version " + std::to_string(whole.header.version) +
                           ", so their own program may misread them"});
    }
    return whole;
}

}  // namespace osgserial::edit
