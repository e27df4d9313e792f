#include <osgserial/core/class_layout.h>

#include <cxxabi.h>
#include <osgserial/core/error.h>
#include <osgserial/core/image.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#include "graph/list_splitting.h"

namespace osgserial {
namespace {

constexpr int firstVersionWithPlainFlags = 123;

// Old releases ended an image record with all the fields of the image's class, not only those of osg::Object.
constexpr LayoutVariant wholeChainInImageRecords{
    .name = "image-chain", .possible = {.last = 112}, .usual = {.last = 111}};

std::string nameOfType(const std::type_info& type) {
    const std::unique_ptr<char, void (*)(void*)> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                      std::free);
    return name ? name.get() : type.name();
}

/// Puts one link's fields in a schema's order, and moves those that it leaves out to `unlisted`.
void applySchema(const std::vector<Schema::Field>& order, std::vector<LayoutField>& fields,
                 std::vector<LayoutField>& unlisted) {
    std::vector<LayoutField> listed;
    for (const Schema::Field& entry : order) {
        const auto found =
            std::ranges::find_if(fields, [&](const LayoutField& field) { return field->name == entry.name; });
        if (found == fields.end()) continue;  // Schemas also list the fields of other versions.
        listed.push_back(*found);
        fields.erase(found);
    }
    // A variant's field stays even if it is not listed, since its release may have listed it under the base class.
    std::erase_if(fields, [&](const LayoutField& field) {
        if (!field->belongsToVariant) unlisted.push_back(field);
        return !field->belongsToVariant;
    });
    fields.insert(fields.end(), listed.begin(), listed.end());
}

/// Forgets the fields whose value another field holds.
void removeDuplicates(std::vector<LayoutField>& fields, const std::vector<LayoutField>& others, const Object& fresh) {
    std::erase_if(fields, [&](const LayoutField& field) {
        return field->isLostOutOfRange == nullptr && std::ranges::any_of(others, [&](const LayoutField& other) {
                   return other->valueIn(fresh) == field->valueIn(fresh) &&
                          (other->name == field->name || other->codec == field->codec);
               });
    });
}

/// Whether the version that drops a field converts it: by an upgrade, or by accessors under the same name.
bool isConverted(const Serializer& old, const ObjectWrapper& owner) {
    return std::ranges::any_of(owner.fields, [&](const Serializer& next) {
        if (next.versions.first - 1 != old.versions.last) return false;
        return next.upgrade != nullptr || (next.name == old.name && (old.isComputed || next.isComputed));
    });
}

}  // namespace

bool isNewerInFile(const ObjectWrapper& wrapper, const Registry& registry, const FileHeader& header) {
    if (wrapper.domain.empty()) return false;
    return header.domainVersion(wrapper.domain) > registry.domains().at(std::string(wrapper.domain));
}

bool isOpenSceneGraphClass(std::string_view name) {
    constexpr std::array<std::string_view, 14> libraries{
        "osg",    "osgAnimation", "osgFX",   "osgGA", "osgManipulator", "osgParticle", "osgShadow",
        "osgSim", "osgTerrain",   "osgText", "osgUI", "osgUtil",        "osgViewer",   "osgVolume"};
    return std::ranges::count(libraries, name.substr(0, name.find("::"))) > 0;
}

void* LayoutField::locateDescribed(Object& object) const { return serializer->locate(object); }

std::string ClassLayout::pathOf(const LayoutField& field) const {
    return std::string(wrapper->name) + "/" + std::string(field->name);
}

const LayoutField* ClassLayout::neutralField() const {
    const auto found = std::ranges::find(stored, false, &LayoutField::isOptional);
    return found != stored.end() ? &*found : nullptr;
}

const LayoutField* ClassLayout::findInVersion(std::string_view linkName, std::string_view fieldName) const {
    for (const auto* fields : {&displaced, &stored}) {
        for (const LayoutField& field : *fields) {
            if (field.link->name == linkName && field->name == fieldName) return &field;
        }
    }
    return nullptr;
}

ClassLayouts::ClassLayouts(const Registry& registry, const FileHeader& header, const Schema* schema,
                           VariantChoice choice)
    : registry_(registry), header_(header), schema_(schema), choice_(std::move(choice)) {}

std::size_t ClassLayouts::EndingHash::operator()(std::string_view name) const {
    std::uint64_t ending = 0;
    if (name.size() >= sizeof ending) std::memcpy(&ending, name.data() + name.size() - sizeof ending, sizeof ending);
    return (ending + name.size()) * 0x9E3779B97F4A7C15 >> 40;
}

const ClassLayout* ClassLayouts::find(std::string_view className) {
    const auto known = byName_.find(className);
    if (known != byName_.end()) return known->second.get();
    const RegisteredClass* registered = registry_.findClass(className);
    if (registered == nullptr || registered->wrapper->create == nullptr) return nullptr;
    hasCustomClasses_ = hasCustomClasses_ || !isOpenSceneGraphClass(className);
    if (hasCustomClasses_ && refusesCustomClasses_) leaveToCallingThread();
    return byName_.emplace(registered->wrapper->name, std::make_unique<ClassLayout>(build(*registered)))
        .first->second.get();
}

const ClassLayout& ClassLayouts::of(const Object& object) {
    const ClassLayout*& layout = byType_[classKeyOf(object)];
    if (layout != nullptr) return *layout;

    const RegisteredClass* registered = registry_.findClass(object);
    if (registered == nullptr) {
        if (const ObjectWrapper* described = detail::describedWrapperOf(object))
            throw Error(ErrorCode::Misuse, "an object of " + std::string(described->name) +
                                               " needs the Registry that made it, or a copy of that");
        throw Error(ErrorCode::Misuse,
                    "the type " + nameOfType(typeid(object)) +
                        " has no wrapper; declare one with OSGSERIAL_WRAPPER and add it to the Registry");
    }
    layout = find(registered->wrapper->name);
    if (layout == nullptr) {
        throw Error(ErrorCode::Misuse, "the type " + nameOfType(typeid(object)) + " needs a default constructor");
    }
    return *layout;
}

const ClassLayout& ClassLayouts::ofImageRecord(const ClassLayout& image) {
    const auto [entry, isNew] = imageRecords_.try_emplace(&image, image);
    ClassLayout& record = entry->second;
    if (!isNew) return record;

    const auto describesPicture = [](const LayoutField& field) { return *field.link->type == typeid(Image); };
    std::erase_if(record.stored, describesPicture);
    std::erase_if(record.outOfRange, describesPicture);
    const auto beyondObject = std::ranges::find_if(
        record.stored, [](const LayoutField& field) { return *field.link->type != typeid(Object); });
    const bool hasWholeChain = beyondObject != record.stored.end() &&
                               wholeChainInImageRecords.possible.contains(header_.version) &&
                               choice_(wholeChainInImageRecords) != Variant::Without;
    if (!hasWholeChain) {
        record.displaced.insert(record.displaced.end(), beyondObject, record.stored.end());
        record.stored.erase(beyondObject, record.stored.end());
    }
    return record;
}

ClassLayout ClassLayouts::build(const RegisteredClass& registered) const {
    ClassLayout layout;
    layout.wrapper = registered.wrapper;
    layout.fresh = registered.wrapper->create();
    layout.isImage = as<Image>(layout.fresh) != nullptr;
    if (!registered.missingAssociates.empty()) layout.missingAssociate = registered.missingAssociates.front();
    unsigned optionalFields = 0;
    for (const Associate& link : registered.chain) addLink(layout, link, optionalFields);
    removeDuplicates(layout.displaced, layout.stored, *layout.fresh);
    removeDuplicates(layout.outOfRange, layout.stored, *layout.fresh);
    removeDuplicates(layout.outOfRange, layout.displaced, *layout.fresh);
    return layout;
}

void ClassLayouts::addLink(ClassLayout& layout, const Associate& link, unsigned& optionalFields) const {
    const ObjectWrapper& owner = *link.wrapper;
    const int version = owner.domain.empty() ? header_.version : header_.domainVersion(owner.domain);
    const int linkVersion = link.domain.empty() ? header_.version : header_.domainVersion(link.domain);
    const bool isUnlisted =
        !owner.domain.empty() && std::ranges::count(header_.domains, owner.domain, &Domain::name) == 0;
    if (isUnlisted && layout.unlistedLink == nullptr) layout.unlistedLink = &owner;
    if (layout.newerLink == nullptr && isNewerInFile(owner, registry_, header_)) layout.newerLink = &owner;
    std::vector<LayoutField> stored;
    for (const Serializer& serializer : owner.fields) {
        LayoutField field{&serializer, &owner};
        field.isDescribed = serializer.locate.bound != nullptr;
        if (!field.isDescribed)
            field.offset =
                static_cast<char*>(serializer.locate(*layout.fresh)) - reinterpret_cast<char*>(layout.fresh.get());
        const bool isFlags = serializer.type == FieldType::Flags;
        // The fields of all versions are counted, so that a presence bit means the same field in every version.
        const unsigned bit = serializer.type == FieldType::User || isFlags ? optionalFields++ : 32;
        field.isOptional = serializer.type == FieldType::User || field.holdsObject() ||
                           (isFlags && header_.version < firstVersionWithPlainFlags);
        if (field.isOptional && bit < 32) field.presenceBit = 1U << bit;
        field.unsetsDefault = field.isOptional && serializer.state(*layout.fresh, *layout.fresh) == FieldState::Changed;

        if (serializer.upgrade != nullptr && version < serializer.versions.first)
            layout.upgraded.push_back(&serializer);
        if (!owner.domain.empty() && version > serializer.versions.last && serializer.isLostOutOfRange == nullptr &&
            isConverted(serializer, owner)) {
            // An old getter may fail on a value of today, and has no data of its own.
            if (!serializer.isComputed) layout.superseded.push_back(field);
        } else if (!link.versions.contains(linkVersion) || !serializer.versions.contains(version)) {
            layout.outOfRange.push_back(field);
        } else {
            (hasPlace(*layout.wrapper, field) ? stored : layout.displaced).push_back(field);
            if (serializer.fillWhenAbsent != nullptr) layout.filledWhenAbsent.push_back(&serializer);
        }
    }
    if (const auto* order = schema_ != nullptr ? schema_->fieldsOf(owner.name) : nullptr) {
        applySchema(*order, stored, layout.displaced);
    }
    layout.stored.insert(layout.stored.end(), stored.begin(), stored.end());
}

bool ClassLayouts::hasPlace(const ObjectWrapper& concrete, const LayoutField& field) const {
    // A variant may lack several links, which are then listed as in a chain.
    const bool mayLackLink = concrete.variantWithoutLink != nullptr &&
                             std::ranges::count(split(concrete.variantLink, " "), field.link->name) > 0;
    if (mayLackLink && choice_(*concrete.variantWithoutLink) == Variant::With) return false;
    if (field->variant == nullptr) return true;
    return choice_(*field->variant) != (field->belongsToVariant ? Variant::Without : Variant::With);
}

}  // namespace osgserial
