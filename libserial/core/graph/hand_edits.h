#pragma once

#include <osgserial/core/class_layout.h>

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "id_sequence.h"

namespace osgserial {

class GraphReader;

/// Deals with what a text editor leaves in a file: typos, and blocks that were deleted or pasted. Each gives either the
/// scene that was meant or an error that names the cause.
class HandEdits {
public:
    HandEdits(GraphReader& in, std::string generator) : in_(in), generator_(std::move(generator)) {}

    /// Such as ` (did you mean osg::Group?)`; empty if no class is close.
    std::string suggestClass(std::string_view name) const;
    void warnIfMisspelt(std::string_view className);

    /// The order of a text's definitions, which shows where a block was deleted.
    IdSequence& sequence() { return sequence_; }
    /// For a record whose ID is new and does not continue the count.
    void noteOutOfSequence(const ClassLayout& layout, std::uint32_t id);
    /// After the root: throws if a shared object is used and its definition is gone.
    void refuseOrphans();

    /// The rest of a record whose ID is taken by `known`. Nearly always that is a plain reference, with no content.
    Ref<Object> readReference(const Ref<Object>& known, const ClassLayout* layout, std::string_view className);
    /// Has `readContent` fill `second`. Returns `first` if the two are equal.
    Ref<Object> readSecondDefinition(const Ref<Object>& first, const Ref<Object>& second,
                                     const std::function<void()>& readContent);
    /// Whether several different objects have that ID.
    bool isAmbiguous(std::uint32_t id) const { return ambiguousIds_.contains(id); }

    /// Throws unless the field has the same value as the first time.
    void readRepeatedField(const Object& object, const ClassLayout& layout, const LayoutField& field);

private:
    bool haveEqualField(const Object& left, const Object& right, const LayoutField& field);
    bool areEqual(const Object& left, const Object& right);

    GraphReader& in_;
    std::string generator_;
    IdSequence sequence_;
    std::set<std::uint32_t> ambiguousIds_;
    std::set<std::string, std::less<>> spellCheckedClasses_;
};

}  // namespace osgserial
