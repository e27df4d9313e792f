#include "described_class.h"

#include <osgserial/core/chains.h>
#include <osgserial/core/text.h>

#include <algorithm>

#include "value_codec.h"

namespace osgserial::described {
namespace {

DescribedValue& valueOwnedBy(const void* owner, Object& object) {
    if (object.described) {
        std::vector<DescribedValue>& values = object.described->values;
        const auto found = std::ranges::find(values, owner, &DescribedValue::owner);
        if (found != values.end()) return *found;
    }
    throw Error(ErrorCode::Misuse, "the object's class does not have this field");
}

/// Whether one file can have both.
bool canMeet(const Associate& link, const Serializer& field, const Associate& otherLink, const Serializer& other) {
    return overlap(link.versions, otherLink.versions) &&
           (link.wrapper->domain != otherLink.wrapper->domain || overlap(field.versions, other.versions));
}

/// Whether a later field of the chain has its name and a value of its own.
bool isShadowed(std::span<const Associate> chain, std::size_t index) {
    const Associate& link = chain.front();
    const Serializer& field = link.wrapper->fields[index];
    for (const Associate& later : chain) {
        for (const Serializer& other : later.wrapper->fields.subspan(&later == &link ? index + 1 : 0)) {
            if (other.name == field.name && (link.wrapper->isDescribed || later.wrapper->isDescribed) &&
                other.locate != field.locate && canMeet(link, field, later, other))
                return true;
        }
    }
    return false;
}

}  // namespace

DescribedClass::DescribedClass(ClassDescription description, DefaultReader defaultReader)
    : description_(std::move(description)), defaultReader_(std::move(defaultReader)) {
    if (description_.name.find("::") == std::string::npos ||
        description_.name.find_first_of(" \t\r\n") != std::string::npos)
        failAt(description_.line, "a class name has the form library::Class, unlike " + inQuotes(description_.name));
    if (description_.chain.empty()) failAt(description_.line, description_.name + " needs a chain");

    wrapper_.name = description_.name;
    wrapper_.chain = description_.chain;
    wrapper_.type = &typeid(DescribedPart);
    wrapper_.domain = description_.domain;
    wrapper_.domainVersion = description_.domainVersion;
    wrapper_.isDescribed = true;
    for (const FieldDescription& field : description_.fields) addField(field);
    wrapper_.fields = fields_;
}

void DescribedClass::addField(const FieldDescription& field) {
    const ValueType& type = types_.emplace_back(parseFieldType(field.type, field.line));
    const auto& locate = locators_.emplace_back([&type](Object& object) { return &valueOwnedBy(&type, object); });
    Serializer& serializer =
        fields_.emplace_back(Serializer{field.name, type.fieldType, TableCall(locate), &valueCodec, field.versions});
    DescribedValue& value = ownValues_.emplace_back(initialValueOf(type));

    if (!wrapper_.domain.empty()) {
        const bool isRemoved = field.versions.last != VersionRange().last;
        wrapper_.domainVersion =
            std::max({wrapper_.domainVersion, field.versions.first, isRemoved ? field.versions.last + 1 : 0});
    }
    if (field.defaultValue.empty() || !type.isComplete()) return;
    if (mayBeAbsent(serializer.type))
        failAt(field.line, field.name + " starts out absent, so it cannot have a default");
    readDefault(field.defaultValue, field.line, valueCodec, &value);
    // OpenSceneGraph's text has every list that is not empty.
    if (type.kind == ValueType::Kind::Container && !(value.datum.bytes.empty() && value.datum.parts.empty()))
        serializer = serializer.always();
}

void DescribedClass::readDefault(std::string_view text, std::size_t line, const ValueCodec& codec, void* value) const {
    try {
        defaultReader_.read(text, codec, value);
    } catch (const Error& error) {
        const bool isShort = error.code() == ErrorCode::Truncated;
        failAt(line, "the default " + inQuotes(text) +
                         (isShort ? " has too few values" : " does not fit: " + error.diagnostic().message));
    }
}

const FieldDescription* DescribedClass::incompleteField() const {
    const auto found = std::ranges::find_if_not(types_, &ValueType::isComplete);
    return found == types_.end() ? nullptr : &description_.fields[static_cast<std::size_t>(found - types_.begin())];
}

RegisteredClass DescribedClass::link(const ObjectWrapper& base, const std::vector<Link>& links) {
    base_ = &base;
    wrapper_.isInstance = base.isInstance;
    if (!description_.isAbstract) {
        wrapper_.create = TableCall(factory_);
        wrapper_.reset = base.reset;
    }

    RegisteredClass registered{&wrapper_, {}};
    std::vector<const DescribedClass*> associates;
    const Ref<Object> plain = base.create();
    for (const Link& link : links) {
        // OpenSceneGraph tests a link against the version of the domain of the class that it writes.
        const bool isRanged =
            link.versions.first > 0 || (link.versions.last >= 0 && link.versions.last != VersionRange().last);
        Associate& associate =
            registered.chain.emplace_back(Associate{link.wrapper, link.versions, isRanged ? wrapper_.domain : ""});
        if (link.described == nullptr) {
            if (!link.wrapper->fields.empty() && !link.wrapper->isInstance(*plain)) keepInCompanion(associate);
        } else if (std::ranges::count(associates, link.described) == 0) {
            associates.push_back(link.described);
            values_.insert(values_.end(), link.described->ownValues_.begin(), link.described->ownValues_.end());
        }
    }
    spellOutShadowedFields(registered.chain);

    // As constructors run: the class's own comes last.
    std::stable_partition(associates.begin(), associates.end(),
                          [this](const DescribedClass* each) { return each != this; });
    const Ref<Object> sample = create();
    for (const DescribedClass* associate : associates) {
        try {
            for (const InheritedDefault& given : associate->description_.defaults)
                applyDefault(given, registered.chain, *sample);
        } catch (const Error& error) {
            throw error.inFile(associate->description_.file);
        }
    }
    return registered;
}

DescribedClass::AdaptedLink& DescribedClass::adapt(Associate& link) {
    const std::span<const Serializer> fields = link.wrapper->fields;
    AdaptedLink& adapted = adaptedLinks_.emplace_back(AdaptedLink{*link.wrapper, {fields.begin(), fields.end()}});
    adapted.wrapper.fields = adapted.fields;
    link.wrapper = &adapted.wrapper;
    return adapted;
}

// A chain can join classes that no C++ type here joins: OpenSceneGraph's Geode is a Group, and ours is not. The fields
// of such a link live in a second object, which the first one holds.
void DescribedClass::keepInCompanion(Associate& link) {
    const ObjectWrapper* const foreign = link.wrapper;
    if (!foreign->create) {
        failAt(description_.line, "the C++ type of " + std::string(foreign->name) +
                                      " has no default constructor, so only a class in C++ can derive from it");
    }
    if (std::ranges::count(companions_, foreign) == 0) companions_.push_back(foreign);
    for (Serializer& field : adapt(link).fields) {
        field.locate = TableCall(locators_.emplace_back([foreign, locate = field.locate](Object& object) {
            return locate(*valueOwnedBy(foreign, object).datum.object);
        }));
        // These would take the first object for the second.
        field.isWrittenAtDefault = field.isLostOutOfRange = nullptr;
        field.fillWhenAbsent = nullptr;
    }
}

// A reader of text gives a value to the first field of that name, so the first must never be left out.
void DescribedClass::spellOutShadowedFields(std::vector<Associate>& chain) {
    for (std::size_t position = 0; position < chain.size(); ++position) {
        for (std::size_t index = 0; index < chain[position].wrapper->fields.size(); ++index) {
            if (!isShadowed(std::span(chain).subspan(position), index)) continue;
            Serializer& field = adapt(chain[position]).fields[index];
            if (mayBeAbsent(field.type)) {
                failAt(description_.line, "text could not tell " + std::string(chain[position].wrapper->name) + "/" +
                                              std::string(field.name) +
                                              " from the later field of that name; rename that one");
            }
            field = field.always();
        }
    }
}

void DescribedClass::applyDefault(const InheritedDefault& given, const std::vector<Associate>& chain, Object& sample) {
    const Serializer* target = nullptr;
    std::vector<std::string> names;
    for (const Associate& link : chain) {
        for (const Serializer& field : link.wrapper->fields) {
            const std::string& name = names.emplace_back(field.name);
            if (given.field == name || given.field == std::string(link.wrapper->name) + "/" + name) target = &field;
        }
    }
    if (target == nullptr)
        failAt(given.line,
               description_.name + " has no field " + inQuotes(given.field) + "; " + suggestChoice(given.field, names));

    void* const value = target->locate(sample);
    readDefault(given.value, given.line, *target->codec, value);
    if (target->codec != &valueCodec) return assignments_.push_back({*target, given.value});
    const DescribedValue& changed = *static_cast<const DescribedValue*>(value);
    *std::ranges::find(values_, changed.owner, &DescribedValue::owner) = changed;
}

Ref<Object> DescribedClass::create() const {
    Ref<Object> object = base_->create();
    DescribedValues described{{shared_from_this(), &wrapper_}, base_->type, values_};
    for (const ObjectWrapper* companion : companions_)
        described.values.push_back({companion, true, {.object = companion->create()}});
    object->described = DescribedPart(std::move(described));
    for (const auto& [field, value] : assignments_) defaultReader_.read(value, *field.codec, field.locate(*object));
    return object;
}

}  // namespace osgserial::described
