#include <osgserial/assets/file_finder.h>
#include <osgserial/assets/references.h>
#include <osgserial/assets/unknown_references.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/meaning/children.h>
#include <osgserial/scene/fx.h>
#include <osgserial/scene/image_stream.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/particle/effects.h>
#include <osgserial/scene/sim/figures.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/text.h>
#include <osgserial/scene/ui.h>
#include <osgserial/spatial/paged_grid.h>

#include <algorithm>

namespace osgserial {
namespace {

using Kind = FileReference::Kind;

class Collector {
public:
    /// False if objects of this type never name a file.
    bool collect(const Ref<Object>& owner) {
        owner_ = owner;
        Object& object = *owner;
        if (auto* image = dynamic_cast<Image*>(&object)) {
            const bool isExternal =
                image->storage == Image::Storage::External || image->storage == Image::Storage::WrittenOut;
            if (isExternal) add(Kind::Image, image->fileName);
            if (auto* sequence = dynamic_cast<ImageSequence*>(image)) add(Kind::Image, sequence->fileNames);
        } else if (auto* paged = dynamic_cast<PagedLOD*>(&object)) {
            add(Kind::Scene, paged->fileNames);
        } else if (auto* proxy = dynamic_cast<ProxyNode*>(&object)) {
            add(Kind::Scene, proxy->fileNames);
        } else if (auto* text = dynamic_cast<text::TextBase*>(&object)) {
            if (text->fontFileName) add(Kind::Font, *text->fontFileName);
        } else if (auto* bar = dynamic_cast<sim::ScalarBar*>(&object)) {
            add(Kind::Font, bar->textProperties.font);
        } else if (auto* settings = dynamic_cast<ui::TextSettings*>(&object)) {
            add(Kind::Font, settings->font);
        } else if (auto* effect = dynamic_cast<particle::ParticleEffect*>(&object)) {
            add(Kind::Image, effect->textureFileName);
        } else if (auto* lighting = dynamic_cast<fx::AnisotropicLighting*>(&object)) {
            add(Kind::Image, lighting->lightingMapFileName);
        } else if (auto* layer = dynamic_cast<terrain::ProxyLayer*>(&object)) {
            add(Kind::Image, layer->fileName);
        } else if (auto* grid = dynamic_cast<PagedGrid*>(&object)) {
            for (std::string* name : grid->storedFileNames()) add(Kind::Scene, *name);
        } else {
            return false;
        }
        return true;
    }

    std::vector<FileReference> references;

private:
    void add(Kind kind, std::string& name) {
        if (!name.empty()) references.push_back({kind, Ref<std::string>(owner_, &name), owner_});
    }

    void add(Kind kind, std::vector<std::string>& names) {
        for (std::string& name : names) add(kind, name);
    }

    Ref<Object> owner_;
};

}  // namespace

std::string FileReference::fullName() const { return nameInDatabase(*owner, *name); }

void FileReference::setFullName(std::string fullName) const {
    const auto foldDatabasePath = [](const auto& node) {
        if (!node || node->databasePath.empty()) return;
        for (std::string& each : node->fileNames) {
            if (!each.empty()) each = nameInDatabase(*node, each);
        }
        node->databasePath.clear();
    };
    foldDatabasePath(as<PagedLOD>(owner));
    foldDatabasePath(as<ProxyNode>(owner));
    *name = std::move(fullName);
}

bool FileReferenceIndex::add(const Ref<Object>& object) {
    const Object& plain = *object;
    const std::type_info* type = &typeid(plain);
    hasUnknownObjects_ = hasUnknownObjects_ || *type == typeid(UnknownObject);
    if (std::ranges::find(typesWithoutNames_, type) != typesWithoutNames_.end()) return false;
    const bool canNameFiles = Collector().collect(object);
    canNameFiles ? owners_.push_back(object) : typesWithoutNames_.push_back(type);
    return canNameFiles;
}

std::vector<FileReference> FileReferenceIndex::references() const {
    Collector collector;
    for (const Ref<Object>& owner : owners_) collector.collect(owner);
    return std::move(collector.references);
}

std::vector<FileReference> fileReferencesOf(const Registry& registry, const Ref<Object>& root) {
    FileReferenceIndex index;
    forEachObject(registry, root, [&](const Ref<Object>& object) { index.add(object); });
    return index.references();
}

void protectNamedFiles(const Document& document, const std::vector<FileReference>& references) {
    const FileFinder finder = FileFinder::of(document);
    for (const FileReference& reference : references) {
        if (const auto file = finder.find(reference.fullName()))
            finder.sources().protect(*file, "the scene names this file");
    }
    for (const UnknownReference& reference : unknownReferencesOf(document))
        finder.sources().protect(reference.file,
                                 "the unknown class " + inQuotes(reference.className) + " names this file");
}

}  // namespace osgserial
