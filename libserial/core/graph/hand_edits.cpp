#include "hand_edits.h"

#include <osgserial/core/outline_recorder.h>
#include <osgserial/core/text.h>

#include <algorithm>

#include "annex/annex.h"
#include "graph_reader.h"
#include "image_record.h"

namespace osgserial {
namespace {

bool derivesFrom(const RegisteredClass& registered, std::initializer_list<std::string_view> names) {
    return std::ranges::any_of(
        registered.chain, [&](const Associate& link) { return std::ranges::count(names, link.wrapper->name) > 0; });
}

/// Version 0.1.0 left a bare record where it had removed the first user of an empty object, and its files must open.
/// Only these classes are useless when empty.
bool mayBeLeftEmpty(const RegisteredClass& registered, std::string_view generator) {
    return generator.starts_with("osgserial 0.1.0") &&
           !derivesFrom(registered, {"osg::Node", "osg::BufferData", "osg::Texture", "osg::Uniform", "osg::Shader"});
}

/// Neither `my::Group` nor `osg::PixelBufferObject` is a misspelling: both parts must be close, and not much longer.
bool isCloseInBothParts(std::string_view given, std::string_view known) {
    const auto givenParts = split(given, ":");
    const auto knownParts = split(known, ":");
    return std::ranges::equal(givenParts, knownParts, [](std::string_view part, std::string_view knownPart) {
        const std::size_t slack = std::max<std::size_t>(1, knownPart.size() / 4);
        return part.size() <= knownPart.size() + slack && !nearestMatch(part, {std::string(knownPart)}).empty();
    });
}

}  // namespace

std::string HandEdits::suggestClass(std::string_view name) const {
    std::vector<std::string> names;
    for (const RegisteredClass* each : in_.registry().classes()) {
        if (each->wrapper->name == "osg::" + std::string(name))
            return " (did you mean osg::" + std::string(name) + "?)";
        if (each->wrapper->name != name && isCloseInBothParts(name, each->wrapper->name))
            names.emplace_back(each->wrapper->name);
    }
    const std::string nearest = nearestMatch(name, names);
    return nearest.empty() ? "" : " (did you mean " + nearest + "?)";
}

void HandEdits::warnIfMisspelt(std::string_view className) {
    constexpr std::size_t mostSearches = 100;
    if (in_.isBinary() || in_.registry().findClass(className) != nullptr ||
        spellCheckedClasses_.size() == mostSearches || !spellCheckedClasses_.emplace(className).second)
        return;
    const std::string suggestion = suggestClass(className);
    if (!suggestion.empty())
        in_.warn("no class " + inQuotes(className) + suggestion + (in_.options().dropUnknown ? "; dropped" : "; kept"));
}

void HandEdits::noteOutOfSequence(const ClassLayout& layout, std::uint32_t id) {
    const std::string_view next = in_.iterator().peekWord();
    const bool hasFields = in_.guesses().ignoreNesting ? in_.findField(layout, next, 0) != nullptr : !next.empty();
    if (hasFields || layout.neutralField() == nullptr) return sequence_.addDefinition(id);
    in_.requireCallingThread();
    if (sequence_.isEmpty()) return sequence_.addDefinition(id);

    const RegisteredClass& registered = *in_.registry().findClass(layout.wrapper->name);
    if (derivesFrom(registered, {"osg::BufferObject"})) return;  // Arrays share these, nearly always with defaults.
    sequence_.addSuspect({id, in_.iterator().position(), derivesFrom(registered, {"osg::Node"}),
                          derivesFrom(registered, {"osg::Drawable"}), mayBeLeftEmpty(registered, generator_)});
}

void HandEdits::refuseOrphans() {
    for (const IdSequence::Suspect& orphan : sequence_.orphans()) {
        const ClassLayout& layout = in_.layouts().of(*in_.objects().find(orphan.id));
        Diagnostic problem{.message = GraphReader::describeOrphan("UniqueID", orphan.id) + "; if an empty " +
                                      std::string(layout.wrapper->name) + " is meant, give it a " +
                                      std::string((*layout.neutralField())->name),
                           .position = orphan.position};
        if (!orphan.mayBeEmpty) throw Error(ErrorCode::Malformed, std::move(problem));
        in_.log().warnings.add(std::move(problem));
    }
}

Ref<Object> HandEdits::readReference(const Ref<Object>& known, const ClassLayout* layout, std::string_view className) {
    const auto* unknown = dynamic_cast<const UnknownObject*>(known.get());
    const std::string_view knownName =
        unknown != nullptr ? std::string_view(unknown->className) : in_.layouts().of(*known).wrapper->name;
    const bool hasContent = in_.unknownContent().hasContent();
    if (!hasContent && (className == knownName || className == annex::placeholderClass)) return known;

    // Among unknown bytes, this more likely only looks like an object. The next attempt keeps those bytes as they are.
    const std::string id = "UniqueID " + std::to_string(known->provenance.id.value_or(0));
    if (in_.isBinary() && in_.log().openObjectInUnknown) in_.fail(id + " is defined again");
    ++in_.log().unexplainedParts;
    if (!hasContent) {
        in_.warn(id + " was defined as " + inQuotes(knownName) + "; as in OpenSceneGraph, that object is used");
        in_.omit("the class name " + inQuotes(className));
        return known;
    }
    if (layout != nullptr) {
        const Ref<Object> second = layout->wrapper->create();
        return readSecondDefinition(known, second, [&] { in_.readFields(*second, *layout); });
    }
    const auto second = make<UnknownObject>();
    second->className = className;
    return readSecondDefinition(known, second, [&] { in_.unknownContent().readContent(*second); });
}

// Some exporters spell out a shared object at every use. A block that was pasted and then changed is another object.
Ref<Object> HandEdits::readSecondDefinition(const Ref<Object>& first, const Ref<Object>& second,
                                            const std::function<void()>& readContent) {
    in_.requireCallingThread();
    const std::uint32_t id = first->provenance.id.value_or(0);
    const std::string name = "UniqueID " + std::to_string(id);
    const Position position = in_.iterator().position();
    second->provenance.id = id;
    const bool hadOmission = in_.document().omission.has_value();
    readContent();

    const bool isComparable = !in_.isBinary() && !as<UnknownObject>(first) && !in_.isOpen(*first);
    if (isComparable && areEqual(*first, *second)) {
        if (!hadOmission) {
            in_.document().omission = omissionOf("a second definition of " + name, position);
        }
        return first;
    }
    const Object& firstObject = *first;
    const Object& secondObject = *second;
    if (isComparable && isSameClass(firstObject, secondObject) && areEqual(*first, *in_.layouts().of(*first).fresh)) {
        throw Error(ErrorCode::Malformed,
                    Diagnostic{.message = name + " is defined here, after its first use; move the content there, or "
                                                 "give this object a UniqueID of its own",
                               .position = position});
    }
    in_.log().warnings.add({.message = name + " is defined again, so this is read as another object; its uses mean "
                                              "the first",
                            .position = position});
    ambiguousIds_.insert(id);
    in_.objects().notify(second);
    return second;
}

void HandEdits::readRepeatedField(const Object& object, const ClassLayout& layout, const LayoutField& field) {
    const std::string name(field->name);
    const Position position = in_.iterator().position();
    in_.omit("a second " + name);
    const Ref<Object> spare = layout.wrapper->create();
    in_.trail().setField(&field);
    in_.iterator().readLabel(name);
    in_.readNamedField(*spare, field);
    if (haveEqualField(object, *spare, field)) return;
    throw Error(ErrorCode::Malformed, Diagnostic{.message = name + " is given twice, with different values; remove one",
                                                 .position = position});
}

// Equal definitions inside have been merged by now, so objects with an ID must be the very same.
bool HandEdits::haveEqualField(const Object& left, const Object& right, const LayoutField& field) {
    comparison::OutlineRecorder recorder(in_.document().header, in_.document().layoutVariants, false);
    comparison::Outline ofLeft;
    comparison::Outline ofRight;
    recorder.record(*field.serializer, left, ofLeft);
    recorder.record(*field.serializer, right, ofRight);
    const auto isSame = [&](const comparison::ObjectUse& a, const comparison::ObjectUse& b) {
        const bool haveNoIds = a.object && b.object && !a.object->provenance.id && !b.object->provenance.id;
        return a.object == b.object || (haveNoIds && areEqual(*a.object, *b.object));
    };
    return ofLeft.hasValuesOf(ofRight) && std::ranges::equal(ofLeft.references, ofRight.references, isSame);
}

bool HandEdits::areEqual(const Object& left, const Object& right) {
    if (!isSameClass(left, right) || left.provenance.remnant || right.provenance.remnant) return false;
    const ClassLayout& layout = in_.layouts().of(left);
    if (layout.isImage &&
        !image_record::haveSamePicture(static_cast<const Image&>(left), static_cast<const Image&>(right)))
        return false;
    return std::ranges::all_of(layout.stored,
                               [&](const LayoutField& field) { return haveEqualField(left, right, field); });
}

}  // namespace osgserial
