#include "from_scene/utf8_names.h"

#include <osgserial/core/clone.h>
#include <osgserial/scene/user_data.h>
#include <osgserial/scene/value_object.h>

#include <map>
#include <utility>

namespace osgserial::exchange {
namespace {

Ref<UserDataContainer> userValuesInUtf8(const DefaultUserDataContainer& original, const NameEncoding& names,
                                        const Registry& registry) {
    const auto values = make<DefaultUserDataContainer>(original);
    for (std::string& description : values->descriptions) description = names.shown(description);
    for (Ref<Object>& object : values->userObjects) {
        if (!object) continue;
        const std::string name = names.shown(object->name);
        if (const auto text = as<StringValueObject>(object)) {
            object = make<StringValueObject>(name, names.shown(text->value));
        } else if (name != object->name) {
            object = clone(registry, object);
            object->name = name;
        }
    }
    return values;
}

}  // namespace

void convertNamesToUtf8(Model& model, const NameEncoding& names, const Registry& registry) {
    const auto convertEach = [&](auto& items) {
        for (auto& item : items) item.name = names.shown(item.name);
    };
    convertEach(model.nodes);
    convertEach(model.meshes);
    convertEach(model.materials);
    convertEach(model.pictures);
    convertEach(model.clips);
    for (ModelMesh& mesh : model.meshes) {
        convertEach(mesh.morphTargets);
        convertEach(mesh.customAttributes);
    }
    for (ModelMaterial& material : model.materials) {
        for (auto& [name, numbers] : std::exchange(material.factors, {}))
            material.factors[names.shown(name)] = std::move(numbers);
    }
    std::map<Ref<UserDataContainer>, Ref<UserDataContainer>> converted;  // Instances share theirs.
    for (ModelNode& node : model.nodes) {
        const auto values = as<DefaultUserDataContainer>(node.userValues);
        if (!values) continue;
        Ref<UserDataContainer>& inUtf8 = converted[values];
        if (!inUtf8) inUtf8 = userValuesInUtf8(*values, names, registry);
        node.userValues = inUtf8;
    }
}

}  // namespace osgserial::exchange
