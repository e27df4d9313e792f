#include "external_files.h"

#include <osgserial/scene/lod.h>

#include <map>
#include <set>

namespace osgserial::inspect {
namespace {

std::string fullName(const Object& owner, const std::string& name) {
    std::string folder;
    if (const auto* paged = dynamic_cast<const PagedLOD*>(&owner)) folder = paged->databasePath;
    if (const auto* proxy = dynamic_cast<const ProxyNode*>(&owner)) folder = proxy->databasePath;
    if (folder.empty() || isAbsoluteName(name)) return name;
    return folder + (folder.ends_with('/') || folder.ends_with('\\') ? "" : "/") + name;
}

}  // namespace

std::string ExternalFile::kindName() const {
    switch (kind) {
        case FileReference::Kind::Image: return "image";
        case FileReference::Kind::Font: return "font";
        case FileReference::Kind::Scene: break;
    }
    return "scene";
}

std::vector<ExternalFile> externalFilesOf(const ObjectIndex& index, const FileFinder& finder) {
    const std::vector<FileReference> references = fileReferencesOf(index.registry(), index.root());
    if (references.empty()) return {};

    // A reference's name shares its ownership with the object that it is a member of.
    const std::set<Ref<Object>, std::owner_less<>> owners(index.objects().begin(), index.objects().end());
    std::map<std::pair<FileReference::Kind, std::string>, std::size_t> positions;
    std::vector<ExternalFile> files;
    for (const FileReference& reference : references) {
        const auto found = owners.find(reference.name);
        const Object& owner = found != owners.end() ? **found : *index.root();
        const std::string name = fullName(owner, *reference.name);
        const auto [position, isNew] = positions.try_emplace({reference.kind, name}, files.size());
        if (isNew) files.push_back({.kind = reference.kind, .name = name, .owner = &owner, .found = finder.find(name)});
        ++files[position->second].uses;
    }
    return files;
}

}  // namespace osgserial::inspect
