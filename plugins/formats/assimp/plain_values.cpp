#include "plain_values.h"

#include <osgserial/scene/user_data.h>
#include <osgserial/scene/value_object.h>
#include <osgserial/spatial/vectors.h>

namespace osgserial::assimp {
namespace {

DefaultUserDataContainer& containerOf(exchange::ModelNode& node) {
    if (!node.userValues) node.userValues = make<DefaultUserDataContainer>();
    return static_cast<DefaultUserDataContainer&>(*node.userValues);
}

/// Sets `found` to a `Plain` if the object holds one of the `Types`.
template <class Plain, class... Types>
void takeValue(const Object& object, std::optional<PlainValue>& found) {
    const auto take = [&](const auto* typed) {
        if (typed != nullptr) found = static_cast<Plain>(typed->value);
    };
    (take(dynamic_cast<const ValueObject<Types>*>(&object)), ...);
}

}  // namespace

void addUserValue(exchange::ModelNode& node, std::string_view name, const PlainValue& value) {
    containerOf(node).userObjects.push_back(
        std::visit([&]<class T>(const T& each) -> Ref<Object> { return make<ValueObject<T>>(name, each); }, value));
}

void addDescription(exchange::ModelNode& node, std::string description) {
    containerOf(node).descriptions.push_back(std::move(description));
}

PlainValues plainValuesOf(const exchange::ModelNode& node, const Registry& registry, Losses& losses) {
    const auto container = as<DefaultUserDataContainer>(node.userValues);
    if (node.userValues && !container) losses.addClassOf(*node.userValues, registry);
    if (!container) return {};
    if (container->userData) losses.addClassOf(*container->userData, registry);
    PlainValues values{{}, container->descriptions};
    for (const Ref<Object>& object : container->userObjects) {
        if (!object) continue;
        std::optional<PlainValue> value;
        takeValue<std::string, std::string>(*object, value);
        takeValue<bool, bool>(*object, value);
        takeValue<std::int32_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t>(*object, value);
        takeValue<double, std::int8_t, std::uint32_t, float, double>(*object, value);
        takeValue<Vec3d, Vec3d>(*object, value);
        if (const auto vector = as<Vec3fValueObject>(object)) value = inDoubles(vector->value);
        if (value) values.named.emplace_back(object->name, *value);
        if (!value) losses.addClassOf(*object, registry);
    }
    return values;
}

}  // namespace osgserial::assimp
