#include "stand_ins.h"

#include <osgserial/core/error.h>

#include <cstdint>
#include <string>
#include <string_view>

#include "annex/dialect.h"
#include "remnant_origins.h"

namespace osgserial {
namespace {

/// A counted string is the name if a valid DataVariance follows it.
std::string nameInBinary(std::string_view content, bool isBigEndian) {
    constexpr std::size_t size = sizeof(std::uint32_t);
    const auto numberAt = [&](std::size_t offset) {
        std::uint32_t number = 0;
        for (std::size_t i = 0; i < size; ++i)
            number = number << 8 | static_cast<unsigned char>(content[offset + (isBigEndian ? i : size - 1 - i)]);
        return number;
    };
    if (content.size() < 2 * size) return {};
    const std::size_t length = numberAt(0);
    if (length > content.size() - 2 * size || numberAt(size + length) > std::uint32_t(DataVariance::Unspecified))
        return {};
    return std::string(content.substr(size, length));
}

std::string nameInText(std::string_view content) {
    constexpr std::string_view label = "Name ";
    if (!content.starts_with(label)) return {};
    content.remove_prefix(label.size());
    if (!content.starts_with('"')) return std::string(content.substr(0, content.find_first_of(" \n")));
    std::string name;
    for (std::size_t i = 1; i + 1 < content.size() && content[i] != '"'; ++i)
        name += content[content[i] == '\\' ? ++i : i];
    return name;
}

std::string nameInRemnantOf(const Object& object) {
    const Ref<Remnant>& remnant = object.provenance.remnant;
    if (!remnant || remnant->pieces.empty()) return {};
    const annex::Dialect dialect(remnant->dialect);
    const std::string& content = remnant->pieces.front().content;
    return dialect.isBinary ? nameInBinary(content, dialect.isBigEndian) : nameInText(content);
}

/// Empty if all is as it was read.
std::string_view editedFieldOf(const Registry& registry, const Object& object, const std::string& nameAsRead) {
    if (object.name != nameAsRead) return "Name";
    if (object.dataVariance != DataVariance::Unspecified) return "DataVariance";
    if (object.userDataContainer) return "UserDataContainer";
    const RegisteredClass* registered = registry.findClass(object);
    if (registered == nullptr || registered->wrapper->create == nullptr) return {};
    const Ref<Object> fresh = registered->wrapper->create();
    fresh->name = nameAsRead;
    for (const Associate& link : registered->chain) {
        for (const Serializer& field : link.wrapper->fields) {
            if (field.state(object, *fresh) != field.state(*fresh, *fresh)) return field.name;
        }
    }
    return {};
}

}  // namespace

void takeNameFromRemnant(UnknownObject& object) {
    object.name = nameInRemnantOf(object);
    for (const Ref<Object>& standIn : object.weakStandIns) standIn->name = object.name;
}

void requireUnedited(const Registry& registry, const Object& object) {
    const Object& original = object.provenance.standsFor ? *object.provenance.standsFor : object;
    const bool isUnknown = dynamic_cast<const UnknownObject*>(&original) != nullptr;
    const std::string name = isUnknown ? nameInRemnantOf(original) : "";
    const std::string_view field = editedFieldOf(registry, object, name);
    if (field.empty()) return;

    const std::string subject =
        std::string(classOfRemnant(registry, original)) + (name.empty() ? "" : " " + inQuotes(name));
    throw Error(ErrorCode::Unsupported,
                "the change to the " + std::string(field) + " of " + subject + " cannot be saved, since " +
                    (isUnknown ? "its class is unknown; give the class a wrapper or a description, or put the object "
                                 "under a new Group and change that"
                               : "it was made to a stand-in; change its provenance.standsFor"));
}

}  // namespace osgserial
