#pragma once

#include <osgserial/core/class_layout.h>
#include <osgserial/core/remnant.h>

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace osgserial {

class GraphReader;

/// Keeps what no wrapper describes: unknown classes, unknown fields, and whatever follows the root. With
/// ReadOptions::dropUnknown it drops them instead.
class UnknownContentReader {
public:
    explicit UnknownContentReader(GraphReader& in) : in_(in) {}

    /// Whether the record that is being read has content left, and that can be skipped.
    bool hasContent();

    /// The rest of a record whose class has no wrapper. Null for the class that stands for NULL.
    Ref<Object> readDefinition(std::string className, std::uint32_t id);
    void readContent(UnknownObject& object);
    void readField(Object& object, const ClassLayout& layout);
    void readRest();

    /// Notes that an object of an unknown class is left out of the scene.
    void drop(Ref<UnknownObject> object) { droppedObjects_.push_back(std::move(object)); }
    bool hasDropped() const { return hasDroppedFields_ || !droppedObjects_.empty(); }
    /// After the annex, which names the classes of the objects that it carries.
    void warnOfDropped() const;

    /// Whether an object still waits for its content from the annex.
    bool awaitsAnnex() const;
    /// The first unknown class in a file without block sizes. It is the likely cause of any later error.
    const std::optional<Diagnostic>& unskippableClass() const { return unskippableClass_; }

private:
    GraphReader& in_;
    std::vector<Ref<UnknownObject>> placeholders_;
    std::vector<Ref<UnknownObject>> droppedObjects_;
    bool hasDroppedFields_ = false;
    std::optional<Diagnostic> unskippableClass_;
};

}  // namespace osgserial
