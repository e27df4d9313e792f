#pragma once

#include <osgserial/core/class_layout.h>
#include <osgserial/core/remnant.h>
#include <osgserial/core/unknown_removal.h>

#include <map>
#include <memory>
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

    /// Without content yet. `stated` is as in annex::Dialect.
    Ref<Remnant> newRemnant(const std::string& stated);
    /// Gives an object its content from the annex. `className` is empty for the fields of a known class.
    void takeCarried(Object& object, const std::string& className, const std::string& stated,
                     std::vector<Remnant::Piece> pieces);
    void addStandIn(const Ref<Object>& standIn) { standIns_.push_back(standIn); }

    /// Notes that an object of an unknown class is left out of the scene. False if it must stay until finish().
    bool drop(Ref<UnknownObject> object);
    bool hasDropped() const { return hasDroppedFields_ || !droppedObjects_.empty(); }
    /// After the annex, which completes the header and the objects that it carries.
    void finish();

    /// Whether an object still waits for its content from the annex.
    bool awaitsAnnex() const;
    /// The first unknown class in a file without block sizes. It is the likely cause of any later error.
    const std::optional<Diagnostic>& unskippableClass() const { return unskippableClass_; }

private:
    void finishDropping();

    GraphReader& in_;
    std::map<std::string, std::shared_ptr<RemnantOrigin>> origins_;  ///< By stated dialect. finish() fills them in.
    std::vector<Ref<Object>> standIns_;
    const UnknownRemoval* removal_ = nullptr;
    std::vector<Ref<UnknownObject>> placeholders_;
    std::vector<Ref<UnknownObject>> droppedObjects_;
    bool hasDroppedFields_ = false;
    std::optional<Diagnostic> unskippableClass_;
};

}  // namespace osgserial
