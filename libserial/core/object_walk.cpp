#include <osgserial/core/object_walk.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/remnant.h>

#include <algorithm>
#include <unordered_set>

#include "core/field_recorder.h"

namespace osgserial {
namespace {

bool mayReferToObjects(FieldType type) {
    return type == FieldType::User || type == FieldType::Object || type == FieldType::Image ||
           type == FieldType::List || type == FieldType::Vector || type == FieldType::Map;
}

void appendReferences(const Registry& registry, FieldRecorder& recorder, const Object& object,
                      std::vector<Ref<Object>>& references) {
    if (const RegisteredClass* registered = registry.findClass(typeid(object))) {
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

}  // namespace

void forEachObject(const Registry& registry, const Ref<Object>& root,
                   const std::function<void(const Ref<Object>&)>& visit) {
    const FileHeader header;
    FieldRecorder recorder(header, true);
    std::unordered_set<Ref<Object>> seen;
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

}  // namespace osgserial
