#include <osgserial/inspect/external_files.h>
#include <osgserial/meaning/children.h>

#include <map>

namespace osgserial {

std::string ExternalFile::kindName() const {
    switch (kind) {
        case FileReference::Kind::Image: return "image";
        case FileReference::Kind::Font: return "font";
        case FileReference::Kind::Scene: break;
    }
    return "scene";
}

std::vector<ExternalFile> externalFilesOf(const ObjectIndex& index, const FileFinder& finder) {
    std::map<std::pair<FileReference::Kind, std::string>, std::size_t> positions;
    std::vector<ExternalFile> files;
    for (const FileReference& reference : fileReferencesOf(index.registry(), index.root())) {
        if (includesFile(*reference.owner, *reference.name)) continue;
        const std::string name = reference.fullName();
        const auto [position, isNew] = positions.try_emplace({reference.kind, name}, files.size());
        if (isNew) {
            ExternalFile& file = files.emplace_back(ExternalFile{reference.kind, name, reference.owner.get()});
            if (const std::optional<FoundFile> found = finder.lookUp(name)) {
                file.found = found->path;
                file.match = found->match;
            }
        }
        ++files[position->second].uses;
    }
    return files;
}

}  // namespace osgserial
