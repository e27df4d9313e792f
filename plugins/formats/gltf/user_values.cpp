#include "user_values.h"

#include <osgserial/scene/user_data.h>
#include <osgserial/scene/value_object.h>

#include <exchange/mesh.h>

namespace osgserial::gltf {
namespace {

constexpr const char* descriptionsKey = "descriptions";

template <class T>
Json jsonValueOf(const T& value) {
    if constexpr (std::is_same_v<T, std::string> || std::is_integral_v<T>) {
        return value;
    } else {
        ArrayView view;
        if constexpr (std::is_same_v<T, Matrix>) {
            view = ArrayView(std::span<const Vec4d>(value.rows));
        } else {
            view = ArrayView(std::span(&value, 1));
        }
        std::vector<double> numbers(view.size * view.width);
        for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = view.number(0, i);
        if (!std::ranges::all_of(numbers, [](double each) { return std::isfinite(each); })) return {};
        return numbers.size() == 1 ? Json(numbers[0]) : Json(numbers);
    }
}

template <class... Types>
Json jsonValueOfAny(const Object& object) {
    Json found;
    const auto take = [&](const auto* typed) {
        if (typed != nullptr) found = jsonValueOf(typed->value);
    };
    (take(dynamic_cast<const ValueObject<Types>*>(&object)), ...);
    return found;
}

Ref<Object> valueObjectOfNumbers(const std::string& name, const std::vector<double>& n) {
    if (n.size() == 2) return make<Vec2dValueObject>(name, Vec2d{n[0], n[1]});
    if (n.size() == 3) return make<Vec3dValueObject>(name, Vec3d{n[0], n[1], n[2]});
    if (n.size() == 4) return make<Vec4dValueObject>(name, Vec4d{n[0], n[1], n[2], n[3]});
    if (n.size() != 16) return nullptr;
    Matrix matrix;
    for (std::size_t i = 0; i < 4; ++i) matrix.rows[i] = {n[4 * i], n[4 * i + 1], n[4 * i + 2], n[4 * i + 3]};
    return make<MatrixdValueObject>(name, matrix);
}

/// Null if the value is none, or has parts that need names of their own.
Ref<Object> valueObjectOf(const std::string& name, const Json& json) {
    if (json.is_string()) return make<StringValueObject>(name, json.get<std::string>());
    if (json.is_boolean()) return make<BoolValueObject>(name, json.get<bool>());
    if (json.is_number_integer() && std::abs(json.get<double>()) <= INT32_MAX)
        return make<IntValueObject>(name, json.get<int>());
    if (json.is_number()) return make<DoubleValueObject>(name, json.get<double>());
    if (!json.is_array() || !std::ranges::all_of(json, &Json::is_number)) return nullptr;
    return valueObjectOfNumbers(name, json.get<std::vector<double>>());
}

void addUserValues(const std::string& name, const Json& json, DefaultUserDataContainer& values) {
    if (Ref<Object> value = valueObjectOf(name.empty() ? "extras" : name, json)) {
        values.userObjects.push_back(std::move(value));
    } else if (name == descriptionsKey && json.is_array() && std::ranges::all_of(json, &Json::is_string)) {
        values.descriptions = json.get<std::vector<std::string>>();
    } else if (json.is_structured()) {
        for (const auto& item : json.items())
            addUserValues(name.empty() ? item.key() : name + "." + item.key(), item.value(), values);
    }
}

}  // namespace

Json extrasOf(const UserDataContainer& values, const Registry& registry, Losses& losses) {
    const auto* plain = dynamic_cast<const DefaultUserDataContainer*>(&values);
    if (plain == nullptr) {
        losses.addClassOf(values, registry);
        return {};
    }
    if (plain->userData) losses.addClassOf(*plain->userData, registry);

    Json members;
    if (!plain->descriptions.empty()) members[descriptionsKey] = plain->descriptions;
    for (const Ref<Object>& object : plain->userObjects) {
        if (!object) continue;
        Json value =
            jsonValueOfAny<std::string, bool, std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t,
                           std::uint32_t, float, double, Vec2f, Vec3f, Vec4f, Vec2d, Vec3d, Vec4d, Quat, Plane, Matrix>(
                *object);
        if (value.is_null() || !members.emplace(object->name, std::move(value)).second)
            losses.addClassOf(*object, registry);
    }
    return members;
}

Ref<UserDataContainer> userValuesOf(const std::string& extras) {
    if (extras.empty()) return nullptr;
    const auto values = make<DefaultUserDataContainer>();
    addUserValues({}, Json::parse(extras, nullptr, false), *values);
    return values->userObjects.empty() && values->descriptions.empty() ? nullptr : values;
}

}  // namespace osgserial::gltf
