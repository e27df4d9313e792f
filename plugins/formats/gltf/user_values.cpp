#include "user_values.h"

#include <osgserial/scene/user_data.h>
#include <osgserial/scene/value_object.h>

#include <algorithm>
#include <cmath>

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

/// What the names of an owner's values start with.
std::string prefixOf(const std::string& owner) { return owner == "node" || owner == "scene" ? "" : owner; }

std::string joined(const std::string& outer, const std::string& inner) {
    return outer.empty() ? inner : outer + "." + inner;
}

std::string leafName(const std::string& name) { return name.empty() ? "extras" : name; }

// In a shape, these stand for the user value of that name.
constexpr int anyValue = 0;
constexpr int longInteger = 1;  ///< It is held as a string, since a double would round it.

/// Returns the shape: the JSON with a mark in place of each value.
Json addUserValues(const std::string& name, const Json& json, DefaultUserDataContainer& values) {
    if (json.is_number_integer() && std::abs(json.get<double>()) >= 0x1p53) {
        values.userObjects.push_back(make<StringValueObject>(leafName(name), json.dump()));
        return longInteger;
    }
    if (Ref<Object> value = valueObjectOf(leafName(name), json)) {
        values.userObjects.push_back(std::move(value));
        return anyValue;
    }
    if (name == descriptionsKey && json.is_array() && !json.empty() && std::ranges::all_of(json, &Json::is_string)) {
        values.descriptions = json.get<std::vector<std::string>>();
        return anyValue;
    }
    Json shape = json;
    if (!shape.is_structured()) return shape;
    for (const auto& item : shape.items()) item.value() = addUserValues(joined(name, item.key()), item.value(), values);
    return shape;
}

/// Moves members into the places that a shape has for them. Empty if those that it names are all gone.
std::optional<Json> takeMembers(const std::string& name, const Json& shape, Json& members, unsigned depth = 0) {
    constexpr unsigned deepest = 1000;
    if (shape.is_number()) {
        const auto found = members.find(leafName(name));
        if (found == members.end()) return std::nullopt;
        Json value = std::move(*found);
        members.erase(found);
        Json number = shape == longInteger && value.is_string() ? parseExtras(value.get<std::string>()) : Json();
        return number.is_number_integer() ? number : value;
    }
    if (!shape.is_structured() || depth > deepest) return Json();
    Json filled(shape.type());
    for (const auto& item : shape.items()) {
        std::optional<Json> value = takeMembers(joined(name, item.key()), item.value(), members, depth + 1);
        if (value) (shape.is_array() ? filled.emplace_back() : filled[item.key()]) = std::move(*value);
    }
    return filled.empty() && !shape.empty() ? std::nullopt : std::optional<Json>(std::move(filled));
}

/// All values side by side.
Json membersOf(const UserDataContainer& values, const Registry& registry, Losses& losses) {
    const auto* plain = dynamic_cast<const DefaultUserDataContainer*>(&values);
    if (plain == nullptr) {
        losses.addClassOf(values, registry);
        return Json::object();
    }
    if (plain->userData) losses.addClassOf(*plain->userData, registry);

    Json members = Json::object();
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

}  // namespace

Json extrasOf(const UserDataContainer& values, ExtrasOwners owners, const Registry& registry, Losses& losses) {
    Json members = membersOf(values, registry, losses);
    const Json shapes = parseExtras(values.name);
    Json extras = Json::object();
    for (const std::string owner : {"copyright", "sceneName"}) {
        if (owners.isRoot && members.contains(owner) && members[owner].is_string())
            extras[owner] = takeMembers(owner, anyValue, members).value_or(Json());
    }
    for (const std::string owner : {"file", "asset", "scene", "mesh", "node"}) {
        if (!shapes.contains(owner) || !(owner == "node" || (owner == "mesh" ? owners.hasMesh : owners.isRoot)))
            continue;
        if (std::optional<Json> taken = takeMembers(prefixOf(owner), shapes[owner], members))
            extras[owner] = std::move(*taken);
    }
    if (members.empty()) return extras;
    Json& own = extras["node"];
    if (!own.is_null() && !own.is_object()) own = Json{{leafName({}), own}};
    own.update(members);
    return extras;
}

Ref<UserDataContainer> userValuesOf(const Json& extras) {
    const auto values = make<DefaultUserDataContainer>();
    Json shapes;
    for (const auto& item : extras.items()) {
        if (item.value().empty()) continue;
        Json shape = addUserValues(prefixOf(item.key()), item.value(), *values);
        const auto isValue = [](const Json& each) { return each == anyValue; };
        const bool isPlain = item.key() == "node"
                                 ? shape.is_object() && std::all_of(shape.begin(), shape.end(), isValue)
                                 : item.key() == "copyright" || item.key() == "sceneName";
        if (!isPlain) shapes[item.key()] = std::move(shape);
    }
    if (!shapes.empty()) values->name = shapes.dump();
    return values->userObjects.empty() && values->descriptions.empty() && shapes.empty() ? nullptr : values;
}

Json parseExtras(const std::string& text) {
    if (text.empty()) return {};
    Json json = Json::parse(text, nullptr, false);
    return json.is_discarded() ? Json() : std::move(json);
}

}  // namespace osgserial::gltf
