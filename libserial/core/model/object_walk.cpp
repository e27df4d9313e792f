#include <osgserial/core/address_hash.h>
#include <osgserial/core/dismantle.h>
#include <osgserial/core/field_recorder.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/remnant.h>
#include <tsl/robin_set.h>

#include <algorithm>
#include <unordered_set>

namespace osgserial {
namespace {

bool mayReferToObjects(FieldType type) {
    return type == FieldType::User || type == FieldType::Object || type == FieldType::Image ||
           type == FieldType::List || type == FieldType::Vector || type == FieldType::Map;
}

void appendReferences(const Registry& registry, FieldRecorder& recorder, const Object& object,
                      std::vector<Ref<Object>>& references) {
    if (const RegisteredClass* registered = registry.findClass(object)) {
        for (const Associate& link : registered->chain) {
            for (const Serializer& field : link.wrapper->fields) {
                if (!mayReferToObjects(field.type)) continue;
                std::ranges::move(recorder.recordOf(field, object).objects, std::back_inserter(references));
            }
        }
    }
    if (object.provenance.remnant) {
        for (const Remnant::Piece& piece : object.provenance.remnant->pieces) references.push_back(piece.object);
    }
}

const Ref<Object>& originalOf(const Ref<Object>& object) {
    return object && object->provenance.standsFor ? object->provenance.standsFor : object;
}

class ReferenceList {
public:
    void add(std::string_view field, const std::vector<Ref<Object>>& objects) {
        for (std::size_t i = 0; i < objects.size(); ++i) {
            const Ref<Object>& object = originalOf(objects[i]);
            if (object) entries.push_back({object, field, objects.size() > 1 ? std::optional(i) : std::nullopt});
        }
    }

    bool repeats(std::string_view field, const Ref<Object>& object) const {
        return std::ranges::any_of(entries, [&](const Reference& entry) {
            return entry.field == field && entry.object == originalOf(object);
        });
    }

    /// Of the entries from `first` on, drops those whose object came before.
    void dropRepeatsFrom(std::size_t first) {
        if (first == entries.size()) return;
        std::unordered_set<const Object*> seen;
        std::vector<Reference> kept;
        for (Reference& entry : entries) {
            if (seen.insert(entry.object.get()).second || kept.size() < first) kept.push_back(std::move(entry));
        }
        entries = std::move(kept);
    }

    std::vector<Reference> entries;
};

bool isCurrent(const Associate& link, const Serializer& field) {
    const int version = link.wrapper->domain.empty() ? defaultFileVersion : link.wrapper->domainVersion;
    const bool hasLink = !link.domain.empty() || link.versions.contains(defaultFileVersion);
    return hasLink && field.versions.contains(version) && !field.belongsToVariant;
}

}  // namespace

std::vector<Reference> referencesOf(const Registry& registry, const Object& holder) {
    const FileHeader header;
    FieldRecorder recorder(header);
    ReferenceList references;
    const auto addFields = [&](const RegisteredClass& registered, bool current) {
        for (const Associate& link : registered.chain) {
            for (const Serializer& field : link.wrapper->fields) {
                if (!mayReferToObjects(field.type) || isCurrent(link, field) != current) continue;
                std::vector<Ref<Object>> objects = recorder.recordOf(field, holder).objects;
                // Two links of a chain can bind one member under one name.
                const bool isRepeated = current && !objects.empty() && references.repeats(field.name, objects.front());
                if (!isRepeated) references.add(field.name, objects);
            }
        }
    };
    if (const RegisteredClass* registered = registry.findClass(holder)) {
        addFields(*registered, true);
        // The fields of other versions mostly hold the same members again.
        const std::size_t currentCount = references.entries.size();
        addFields(*registered, false);
        references.dropRepeatsFrom(currentCount);
    }
    if (const Ref<Remnant>& remnant = holder.provenance.remnant) {
        std::vector<Ref<Object>> objects;
        for (const Remnant::Piece& piece : remnant->pieces) {
            if (piece.object) objects.push_back(piece.object);
        }
        references.add({}, objects);
    }
    return std::move(references.entries);
}

void forEachObject(const Registry& registry, const Ref<Object>& root,
                   const std::function<void(const Ref<Object>&)>& visit) {
    const FileHeader header;
    FieldRecorder recorder(header);
    tsl::robin_set<Ref<Object>, AddressHash> seen;
    std::vector<Ref<Object>> waiting{root};
    while (!waiting.empty()) {
        const Ref<Object> object = std::move(waiting.back());
        waiting.pop_back();
        if (!object || !seen.insert(object).second) continue;
        if (object->provenance.standsFor) {
            waiting.push_back(object->provenance.standsFor);
            continue;
        }
        visit(object);
        const auto first = static_cast<std::ptrdiff_t>(waiting.size());
        appendReferences(registry, recorder, *object, waiting);
        std::reverse(waiting.begin() + first, waiting.end());
    }
}

void dismantleObject(const Registry& registry, Object& object) {
    const RegisteredClass* registered = registry.findClass(object);
    if (registered != nullptr && registered->wrapper->reset != nullptr) return registered->wrapper->reset(object);
    object.userDataContainer.reset();
    object.provenance = {};
    object.described = {};
}

void dismantle(const Registry& registry, const Ref<Object>& root) {
    std::vector<Ref<Object>> objects;
    forEachObject(registry, root, [&](const Ref<Object>& object) { objects.push_back(object); });
    for (const Ref<Object>& object : objects) dismantleObject(registry, *object);
}

}  // namespace osgserial
