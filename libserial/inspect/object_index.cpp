#include <osgserial/inspect/object_index.h>

#include <osgserial/core/error.h>
#include <osgserial/core/image.h>
#include <osgserial/core/remnant.h>
#include <osgserial/core/sources.h>

namespace osgserial {
namespace {

const Object& originalOf(const Object& object) {
    return object.provenance.standsFor ? *object.provenance.standsFor : object;
}

}  // namespace

ObjectIndex::ObjectIndex(const Registry& registry, const Document& document)
    : registry_(registry), names_(namesOf(document)) {
    const Ref<Object>& root = document.root;
    const auto reach = [&](const Object* holder, const Reference& reference) {
        const auto [entry, isNew] = entries_.try_emplace(reference.object.get(), Entry{holder, reference});
        ++entry->second.uses;
        if (isNew) objects_.push_back(reference.object);
    };
    if (root) reach(nullptr, {root->provenance.standsFor ? root->provenance.standsFor : root, {}, {}});
    for (std::size_t next = 0; next < objects_.size();) {
        const Object* holder = objects_[next++].get();
        for (const Reference& reference : referencesOf(registry, *holder)) reach(holder, reference);
    }
}

const ObjectIndex::Entry& ObjectIndex::entryOf(const Object& object) const {
    static const Entry unreached;
    const auto found = entries_.find(&originalOf(object));
    return found != entries_.end() ? found->second : unreached;
}

std::string ObjectIndex::classOf(const Object& object) const {
    const Object& original = originalOf(object);
    if (const auto* unknown = dynamic_cast<const UnknownObject*>(&original)) return unknown->className;
    const auto* image = dynamic_cast<const Image*>(&original);
    if (image != nullptr && !image->unknownClassName.empty()) return image->unknownClassName;
    const RegisteredClass* registered = registry_.findClass(original);
    return registered != nullptr ? std::string(registered->wrapper->name) : "(no wrapper)";
}

std::string ObjectIndex::nameOf(const Object& object) const { return shown(originalOf(object).name); }

std::string ObjectIndex::labelOf(const Object& object) const {
    const std::string& name = originalOf(object).name;
    return name.empty() ? classOf(object) : classOf(object) + " " + quoted(name);
}

std::string ObjectIndex::pathOf(const Object& object) const {
    constexpr int mostSteps = 24;
    std::string path;
    int steps = 0;
    for (const Entry* entry = &entryOf(object); entry->holder != nullptr; entry = &entryOf(*entry->holder)) {
        if (++steps > mostSteps) return "..." + path;
        const Reference& reference = entry->reference;
        std::string step = "/" + std::string(reference.field.empty() ? "?" : reference.field);
        if (reference.position) step += "[" + std::to_string(*reference.position) + "]";
        path.insert(0, step);
    }
    return path.empty() ? "/" : path;
}

}  // namespace osgserial
