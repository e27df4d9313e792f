#include <osgserial/core/error.h>
#include <osgserial/core/object_walk.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/schema.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <charconv>

namespace osgserial {
namespace {

constexpr std::string_view blank = " \t\r";

// OpenSceneGraph 3.6.5 crashes on a line with more fields than it knows. Without a line, a class has its usual layout.
bool hasFieldsThatOsgMayLack(const ObjectWrapper& wrapper) {
    return wrapper.domain.empty() && std::ranges::any_of(wrapper.fields, [](const Serializer& field) {
               const bool isLeftOutByVariant = field.variant != nullptr && !field.belongsToVariant &&
                                               field.variant->possible.contains(defaultFileVersion);
               return isLeftOutByVariant || field.versions.first > defaultFileVersion;
           });
}

std::string describe(const ObjectWrapper& wrapper, std::string_view equalsSign) {
    if (hasFieldsThatOsgMayLack(wrapper)) return {};
    std::string line = std::string(wrapper.name) + std::string(equalsSign);
    for (const Serializer& field : wrapper.fields) {
        if (field.belongsToVariant) continue;
        line += std::string(field.name) + ":" + std::to_string(static_cast<int>(Schema::typeOf(field))) + " ";
    }
    return line + "\n";
}

Schema::Field parseField(std::string_view text) {
    const std::string_view name = text.substr(0, text.find(':'));
    std::uint8_t type = 0;
    if (name != text) std::from_chars(text.data() + name.size() + 1, text.data() + text.size(), type);
    return {std::string(name), static_cast<FieldType>(type)};
}

}  // namespace

Schema Schema::parse(std::string_view text) {
    Schema schema;
    for (const std::string_view line : split(text, "\n")) {
        const std::size_t equalsSign = line.find('=');
        const std::vector<std::string_view> names = split(line.substr(0, equalsSign), blank);
        if (line.starts_with('#') || (names.empty() && equalsSign == std::string_view::npos)) continue;
        if (equalsSign == std::string_view::npos || names.size() != 1) {
            throw Error(ErrorCode::Malformed,
                        "a schema's lines look like \"Class = Field:1\", but one is " + inQuotes(line));
        }
        std::vector<Field>& fields = schema.classes_[std::string(names[0])];
        fields.clear();
        for (const std::string_view field : split(line.substr(equalsSign + 1), blank))
            fields.push_back(parseField(field));
    }
    return schema;
}

const std::vector<Schema::Field>* Schema::fieldsOf(std::string_view className) const {
    const auto found = classes_.find(className);
    return found == classes_.end() ? nullptr : &found->second;
}

std::string embeddedSchemaFor(const Registry& registry, const Ref<Object>& root) {
    std::map<std::string_view, const ObjectWrapper*> used;
    forEachObject(registry, root, [&](const Ref<Object>& each) {
        const Object& object = *each;
        const RegisteredClass* registered = registry.findClass(object);
        if (registered == nullptr) return;
        for (const Associate& link : registered->chain) used.emplace(link.wrapper->name, link.wrapper);
    });
    std::string text;
    for (const auto& [name, wrapper] : used) {
        if (!wrapper->fields.empty()) text += describe(*wrapper, "=");
    }
    return text;
}

std::string schemaFileFor(const Registry& registry) {
    std::string text;
    for (const RegisteredClass* registered : registry.classes()) text += describe(*registered->wrapper, " = ");
    return text;
}

}  // namespace osgserial
