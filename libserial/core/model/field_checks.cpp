#include "field_checks.h"

#include <osgserial/core/chains.h>
#include <osgserial/core/error.h>

#include <algorithm>
#include <string>

namespace osgserial {
namespace {

/// The versions of `domain`, or of the file if that is empty, in which a field can meet the class's own fields.
VersionRange versionsIn(std::string_view domain, const ObjectWrapper& link, const Serializer& field) {
    if (link.domain == domain && !domain.empty()) return field.versions;
    const int current = link.domain.empty() ? defaultFileVersion : link.domainVersion;
    return field.versions.contains(current) ? VersionRange{} : noVersion;
}

/// Text leaves out defaults and gives a value to the first field of its name, which would then be the wrong one.
bool shadows(const ObjectWrapper& wrapper, const Serializer& field, const Associate& link, const Serializer& other) {
    if (&field == &other || field.name != other.name || link.versions.first > link.versions.last) return false;
    const auto isToldApart = [](const Serializer& each) { return !each.innerLabel.empty() || each.variant != nullptr; };
    if (isToldApart(field) || isToldApart(other)) return false;
    if (wrapper.create && !field.isComputed) {
        const Ref<Object> sample = wrapper.create();
        if (field.valueIn(*sample) == other.valueIn(*sample) && field.type == other.type) return false;
    }
    if (link.wrapper == &wrapper) return overlap(field.versions, other.versions);
    return overlap(field.versions, versionsIn(wrapper.domain, *link.wrapper, other));
}

}  // namespace

void checkFields(const RegisteredClass& registered) {
    const ObjectWrapper& wrapper = *registered.wrapper;
    for (const Serializer& field : wrapper.fields) {
        const std::string name(field.name);
        if (field.takesCopy)
            throw Error(ErrorCode::Misuse, "the layout of " + name +
                                               " takes its value by copy, so what it reads is lost; take it as auto&");
        if (field.upgrade != nullptr && field.versions.first == 0)
            throw Error(
                ErrorCode::Misuse,
                name + " is in every version, so it is never upgraded; add .since() with the version that brought it");
        for (const Associate& link : registered.chain) {
            const auto isShadowed = [&](const Serializer& other) { return shadows(wrapper, field, link, other); };
            if (std::ranges::none_of(link.wrapper->fields, isShadowed)) continue;
            throw Error(ErrorCode::Misuse, "its field " + name + " has the name of another field of " +
                                               std::string(link.wrapper->name) +
                                               ", and text could not tell them apart; rename it");
        }
    }
}

}  // namespace osgserial
