#pragma once

#include <osgserial/core/class_layout.h>
#include <osgserial/core/encoding.h>
#include <osgserial/core/field_trail.h>
#include <osgserial/core/input_stream.h>
#include <osgserial/core/reading.h>

#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "hand_edits.h"
#include "object_table.h"
#include "parallel_list_reader.h"
#include "unknown_content_reader.h"
#include "warning_log.h"

namespace osgserial {

/// What one attempt at a file assumes, where the file does not say.
struct Guesses {
    /// Whether the file has the layout variants that its version's release wrote. It has none of them if
    /// OpenSceneGraph 3.6.5 wrote it for an old version.
    bool expectsVariants = true;
    std::set<std::string_view> unusualVariants;  ///< The variants for which the opposite is assumed.
    std::optional<int> layoutVersion;
    bool ignoreNesting = false;
    /// Whether to read what looks like an object in unknown content as one.
    bool findObjectsInUnknown = true;
    std::set<std::size_t> falseObjects;  ///< The exceptions to that, counted in file order.

    bool operator==(const Guesses&) const = default;
};

/// What an attempt learned, whether or not it succeeded.
struct AttemptLog {
    std::optional<FileHeader> header;
    std::vector<std::string_view> consultedVariants;
    std::size_t unexplainedParts = 0;  ///< Unknown fields, and content after the root.
    std::size_t objectsInUnknown = 0;
    std::optional<std::size_t> openObjectInUnknown;  ///< The innermost that is being read, or was when reading failed.
    std::set<std::string> dialectsOfCarriedClasses;  ///< Of what the annex carries and the registry knows.
    WarningLog warnings;
};

/// Reads one file's records through an iterator. It leaves the irregular cases to UnknownContentReader and HandEdits,
/// and long lists to ParallelListReader.
class GraphReader final : public InputStream {
public:
    GraphReader(const Registry& registry, OpenedInput& input, const ReadOptions& options, const Guesses& guesses,
                AttemptLog& log)
        : GraphReader(registry, input, options, guesses, log, nullptr) {}

    Document read();

    int domainVersion(std::string_view domain) const override { return document_.header.domainVersion(domain); }
    bool uses(const LayoutVariant& variant) override;
    void found(const LayoutVariant& variant) override;
    Ref<Object> readObject() override;
    Ref<Image> readImageRecord() override;
    Ref<Object>& arrayWithId(std::uint32_t id) override;
    bool isShared(const Object& object) override;

    // The rest is for the annex and the helpers.

    const Registry& registry() const { return registry_; }
    const ReadOptions& options() const { return options_; }
    const Guesses& guesses() const { return guesses_; }
    AttemptLog& log() { return log_; }
    Document& document() { return document_; }
    ClassLayouts& layouts() { return layouts_; }
    ObjectTable& objects() { return objects_; }
    FieldTrail& trail() { return trail_; }
    UnknownContentReader& unknownContent() { return unknownContent_; }
    HandEdits& handEdits() { return handEdits_; }

    void readFields(Object& object, const ClassLayout& layout);
    /// Only those that the layout has.
    void readBinaryFields(Object& object, const ClassLayout& layout);
    /// What follows a field's name in text.
    void readNamedField(Object& object, const LayoutField& field);
    /// The first field of that name from position `from` on that fits what comes next; null if there is none.
    const LayoutField* findField(const ClassLayout& layout, std::string_view name, std::size_t from);
    /// Whether the object's text has begun and not yet ended.
    bool isOpen(const Object& object) const;

    using InputStream::describeOrphan;
    void warn(std::string message);
    /// Notes that the document lacks `what`, which has been read. See Document::omission.
    void omit(const std::string& what);
    /// Before anything that depends on the rest of the file. It throws if this reads a piece of a list.
    void requireCallingThread() const {
        if (isPiece_) leaveToCallingThread();
    }

private:
    friend class ParallelListReader;

    struct OpenObject {
        const Object* object;
        const OpenObject* outer;
    };

    /// With `whole`, it reads a piece of the list that `whole` is in.
    GraphReader(const Registry& registry, OpenedInput& input, const ReadOptions& options, const Guesses& guesses,
                AttemptLog& log, const GraphReader* whole);

    void readObjects(std::size_t count, const ObjectTaker& take) override;
    void noteStandIn(const Ref<Object>& standIn) override { unknownContent_.addStandIn(standIn); }
    void readAll();
    Error explain(const Error& error);
    std::uint32_t readId();
    void noteConsulted(std::string_view variant);
    void dismantleAll();
    void dismantleUnreachable();
    Ref<Object> readDefinition(const ClassLayout& layout, std::uint32_t id);
    void readImageContent(Image& image, const ClassLayout& layout, bool hasOwnBlock);
    void readTextFields(Object& object, const ClassLayout& layout, bool hasOwnBlock);

    const Registry& registry_;
    const ReadOptions& options_;
    const Guesses& guesses_;
    AttemptLog& log_;
    const bool isPiece_;
    const bool promisesAnnex_;
    Document document_;
    std::optional<Schema> schema_;
    ClassLayouts layouts_;
    FieldTrail trail_;
    ObjectTable objects_;
    IdTable<Ref<Object>> arrays_;  ///< By ArrayID.
    UnknownContentReader unknownContent_;
    HandEdits handEdits_;
    ParallelListReader longLists_;
    const OpenObject* innermost_ = nullptr;
    std::unordered_map<const Object*, std::size_t> useCounts_;  ///< Made when first needed.
    bool hasOmitted_ = false;
    bool imageHasOwnBlock_ = false;  ///< The next image record is alone in its braces, so its end can be found.
};

}  // namespace osgserial
