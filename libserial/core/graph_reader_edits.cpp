// The part of GraphReader that deals with what editing leaves in a text: typos, and deleted or pasted blocks.

#include <osgserial/core/outline_recorder.h>
#include <osgserial/core/text.h>

#include <algorithm>

#include "annex.h"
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

std::string GraphReader::suggestClass(std::string_view name) const {
    std::vector<std::string> names;
    for (const RegisteredClass* each : registry_.classes()) {
        if (each->wrapper->name == "osg::" + std::string(name))
            return " (did you mean osg::" + std::string(name) + "?)";
        if (each->wrapper->name != name && isCloseInBothParts(name, each->wrapper->name))
            names.emplace_back(each->wrapper->name);
    }
    const std::string nearest = nearestMatch(name, names);
    return nearest.empty() ? "" : " (did you mean " + nearest + "?)";
}

void GraphReader::warnIfMisspelt(std::string_view className) {
    constexpr std::size_t mostSearches = 100;
    if (isBinary() || registry_.findClass(className) != nullptr || spellCheckedClasses_.size() == mostSearches ||
        !spellCheckedClasses_.emplace(className).second)
        return;
    const std::string suggestion = suggestClass(className);
    if (!suggestion.empty())
        warn("no class " + inQuotes(className) + suggestion + (options_.dropUnknown ? "; dropped" : "; kept"));
}

void GraphReader::noteOutOfSequence(const ClassLayout& layout, std::uint32_t id) {
    const std::string_view next = iterator().peekWord();
    const bool hasFields = guesses_.ignoreNesting ? findField(layout, next, 0) != nullptr : !next.empty();
    if (hasFields || layout.neutralField() == nullptr) return sequence_.addDefinition(id);
    if (trunk_ != nullptr) leaveToCallingThread();
    if (sequence_.isEmpty()) return sequence_.addDefinition(id);

    const RegisteredClass& registered = *registry_.findClass(layout.wrapper->name);
    if (derivesFrom(registered, {"osg::BufferObject"})) return;  // Arrays share these, nearly always with defaults.
    sequence_.addSuspect({id, iterator().position(), derivesFrom(registered, {"osg::Node"}),
                          derivesFrom(registered, {"osg::Drawable"}), mayBeLeftEmpty(registered, generator_)});
}

void GraphReader::refuseOrphans() {
    for (const IdSequence::Suspect& orphan : sequence_.orphans()) {
        const ClassLayout& layout = layouts_.of(*objects_.find(orphan.id));
        Diagnostic problem{.message = describeOrphan("UniqueID", orphan.id) + "; if an empty " +
                                      std::string(layout.wrapper->name) + " is meant, give it a " +
                                      std::string((*layout.neutralField())->name),
                           .position = orphan.position};
        if (!orphan.mayBeEmpty) throw Error(ErrorCode::Malformed, std::move(problem));
        findings_.warnings.add(std::move(problem));
    }
}

Ref<Object> GraphReader::readRecurrence(const Ref<Object>& known, const ClassLayout* layout,
                                        std::string_view className) {
    const auto* unknown = dynamic_cast<const UnknownObject*>(known.get());
    const std::string_view knownName =
        unknown != nullptr ? std::string_view(unknown->className) : layouts_.of(*known).wrapper->name;
    const bool hasContent = hasUnreadContent();
    if (!hasContent && (className == knownName || className == annex::placeholderClass)) return known;

    // Among unknown bytes, this more likely only looks like an object. The next attempt keeps those bytes as they are.
    const std::string id = "UniqueID " + std::to_string(known->provenance.id.value_or(0));
    if (isBinary() && findings_.openObjectInUnknown) fail(id + " is defined again");
    ++findings_.unexplainedParts;
    if (!hasContent) {
        warn(id + " was defined as " + inQuotes(knownName) + "; as in OpenSceneGraph, that object is used");
        omit("the class name " + inQuotes(className));
        return known;
    }
    if (layout != nullptr) {
        const Ref<Object> second = layout->wrapper->create();
        return readSecondDefinition(known, second, [&] { readFields(*second, *layout); });
    }
    const auto second = make<UnknownObject>();
    second->className = className;
    return readSecondDefinition(known, second, [&] { readUnknownClass(*second); });
}

// Some exporters spell out a shared object at every use. A block that was pasted and then changed is another object.
Ref<Object> GraphReader::readSecondDefinition(const Ref<Object>& first, const Ref<Object>& second,
                                              const std::function<void()>& readContent) {
    if (trunk_ != nullptr) leaveToCallingThread();
    const std::uint32_t id = first->provenance.id.value_or(0);
    const std::string name = "UniqueID " + std::to_string(id);
    const Position position = iterator().position();
    second->provenance.id = id;
    const bool hadOmission = document_.omission.has_value();
    readContent();

    bool isComparable = !isBinary() && !as<UnknownObject>(first);
    for (const OpenObject* open = open_; open != nullptr; open = open->outer)
        isComparable = isComparable && open->object != first.get();
    if (isComparable && areEqual(*first, *second)) {
        if (!hadOmission) {
            document_.omission =
                Diagnostic{.message = "a second definition of " + name + " would be left out", .position = position};
        }
        return first;
    }
    const Object& firstObject = *first;
    const Object& secondObject = *second;
    if (isComparable && typeid(firstObject) == typeid(secondObject) && areEqual(*first, *layouts_.of(*first).fresh)) {
        throw Error(ErrorCode::Malformed,
                    Diagnostic{.message = name + " is defined here, after its first use; move the content there, or "
                                                 "give this object a UniqueID of its own",
                               .position = position});
    }
    findings_.warnings.add({.message = name + " is defined again, so this is read as another object; its uses mean "
                                              "the first",
                            .position = position});
    ambiguousIds_.insert(id);
    announce(second);
    return second;
}

void GraphReader::readRepeatedField(const Object& object, const ClassLayout& layout, const LayoutField& field) {
    const std::string name(field->name);
    const Position position = iterator().position();
    omit("a second " + name);
    const Ref<Object> spare = layout.wrapper->create();
    trail_.setField(&field);
    iterator().readLabel(name);
    readNamedField(*spare, field);
    if (haveEqualField(object, *spare, field)) return;
    throw Error(ErrorCode::Malformed, Diagnostic{.message = name + " is given twice, with different values; remove one",
                                                 .position = position});
}

// Equal definitions inside have been merged by now, so objects with an ID must be the very same.
bool GraphReader::haveEqualField(const Object& left, const Object& right, const LayoutField& field) {
    comparison::OutlineRecorder recorder(document_.header, document_.layoutVariants, false);
    comparison::Outline ofLeft;
    comparison::Outline ofRight;
    recorder.record(*field.serializer, left, ofLeft);
    recorder.record(*field.serializer, right, ofRight);
    const auto isSame = [&](const comparison::Reference& a, const comparison::Reference& b) {
        const bool haveNoIds = a.object && b.object && !a.object->provenance.id && !b.object->provenance.id;
        return a.object == b.object || (haveNoIds && areEqual(*a.object, *b.object));
    };
    return ofLeft.hasValuesOf(ofRight) && std::ranges::equal(ofLeft.references, ofRight.references, isSame);
}

bool GraphReader::areEqual(const Object& left, const Object& right) {
    if (typeid(left) != typeid(right) || left.provenance.remnant || right.provenance.remnant) return false;
    const ClassLayout& layout = layouts_.of(left);
    if (layout.isImage &&
        !image_record::haveSamePicture(static_cast<const Image&>(left), static_cast<const Image&>(right)))
        return false;
    return std::ranges::all_of(layout.stored,
                               [&](const LayoutField& field) { return haveEqualField(left, right, field); });
}

}  // namespace osgserial
