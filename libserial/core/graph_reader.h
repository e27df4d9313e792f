#pragma once

#include <osgserial/core/branching.h>
#include <osgserial/core/class_layout.h>
#include <osgserial/core/encoding.h>
#include <osgserial/core/field_trail.h>
#include <osgserial/core/input_stream.h>
#include <osgserial/core/reading.h>
#include <osgserial/core/remnant.h>
#include <tsl/robin_set.h>

#include <optional>
#include <set>
#include <string>
#include <unordered_map>

#include "id_sequence.h"
#include "id_table.h"
#include "list_splitting.h"
#include "warning_log.h"

namespace osgserial {

/// What one attempt at a file assumes, where the file does not say.
struct Guesses {
    bool expectsVariants = true;  ///< False: none is usual, as when OpenSceneGraph 3.6.5 wrote an old version.
    std::set<std::string_view> unusualVariants;  ///< Taken to be there where that is not usual, and the reverse.
    std::optional<int> layoutVersion;
    bool ignoreNesting = false;
    /// What looks like an object in unknown content is read as one, but for these, counted in file order.
    std::set<std::size_t> falseObjects;
    bool findObjectsInUnknown = true;

    bool operator==(const Guesses&) const = default;
};

/// What an attempt learned, whether or not it succeeded.
struct Findings {
    std::optional<FileHeader> header;
    std::vector<std::string_view> consultedVariants;
    std::size_t unexplainedParts = 0;  ///< Unknown fields, and content after the root.
    std::size_t objectsInUnknown = 0;
    std::optional<std::size_t> openObjectInUnknown;  ///< The innermost that is being read, or was when reading failed.
    WarningLog warnings;
};

/// Reads one file's objects through an iterator.
class GraphReader final : public InputStream {
public:
    GraphReader(const Registry& registry, OpenedInput& input, const ReadOptions& options, const Guesses& guesses,
                Findings& findings);

    Document read();

    int domainVersion(std::string_view domain) const override { return document_.header.domainVersion(domain); }
    bool uses(const LayoutVariant& variant) override;
    void found(const LayoutVariant& variant) override;
    Ref<Object> readObject() override;
    Ref<Image> readImageRecord() override;
    Ref<Object>& arrayWithId(std::uint32_t id) override;
    bool isShared(const Object& object) override;

    // For the annex.
    const Registry& registry() const { return registry_; }
    const ReadOptions& options() const { return options_; }
    /// Whether several objects have that ID.
    bool isAmbiguous(std::uint32_t id) const { return ambiguousIds_.contains(id); }
    Ref<Object> objectWithId(std::uint32_t id) { return objects_[id]; }
    void forEachImage(const std::function<void(Image&)>& visit);
    ClassLayouts& layouts() { return layouts_; }
    void readNamedField(Object& object, const LayoutField& field);
    void warn(std::string message);
    /// Notes that the document lacks `what`, which has been read. See Document::omission.
    void omit(const std::string& what);

private:
    class Piece;
    class RemnantBuilder;

    /// The objects whose text is being read, innermost first.
    struct OpenObject {
        const Object* object;
        const OpenObject* outer;
    };

    void readObjects(std::size_t count, const ObjectTaker& take) override;
    /// False unless all the pieces that were planned could be used.
    bool readRoundOfPieces(ListSplitting::Progress& list, const ObjectTaker& take);

    void readAll();
    void readRest();
    Error explain(const Error& error);
    bool hasUnreadContent();
    std::uint32_t readId();
    /// Null if no object has that ID yet.
    const Ref<Object>& definitionOf(std::uint32_t id) const;
    void define(const Ref<Object>& object, std::uint32_t id);
    void announce(const Ref<Object>& object);
    void noteConsulted(std::string_view variant);
    void dismantleAll();
    Ref<Object> readDefinition(const ClassLayout& layout, std::uint32_t id);
    Ref<Object> readUnknownDefinition(std::string className, std::uint32_t id);
    void dismantleStrays();
    void readFields(Object& object, const ClassLayout& layout);
    void readImageContent(Image& image, const ClassLayout& layout, bool hasOwnBlock);
    void readBinaryFields(Object& object, const ClassLayout& layout);
    void readTextFields(Object& object, const ClassLayout& layout, bool hasOwnBlock);
    const LayoutField* findField(const ClassLayout& layout, std::string_view name, std::size_t from);
    void readUnknownField(Object& object, const ClassLayout& layout);
    void readUnknownClass(UnknownObject& object);

    // In graph_reader_edits.cpp.
    std::string suggestClass(std::string_view name) const;
    void warnIfMisspelt(std::string_view className);
    void noteOutOfSequence(const ClassLayout& layout, std::uint32_t id);
    void refuseOrphans();
    Ref<Object> readRecurrence(const Ref<Object>& known, const ClassLayout* layout, std::string_view className);
    Ref<Object> readSecondDefinition(const Ref<Object>& first, const Ref<Object>& second,
                                     const std::function<void()>& readContent);
    void readRepeatedField(const Object& object, const ClassLayout& layout, const LayoutField& field);
    bool haveEqualField(const Object& left, const Object& right, const LayoutField& field);
    bool areEqual(const Object& left, const Object& right);

    const Registry& registry_;
    const ReadOptions& options_;
    const Guesses& guesses_;
    Findings& findings_;
    bool promisesAnnex_;
    std::string generator_;
    Document document_;
    std::optional<Schema> schema_;
    ClassLayouts layouts_;
    IdTable<Ref<Object>> objects_;
    IdTable<Ref<Object>> arrays_;
    IdSequence sequence_;  ///< Only of text.
    const OpenObject* open_ = nullptr;
    std::set<std::uint32_t> ambiguousIds_;
    std::set<std::string, std::less<>> spellCheckedClasses_;
    std::unordered_map<const Object*, std::size_t> useCounts_;  ///< Made when first needed.
    std::vector<Ref<UnknownObject>> placeholders_;
    std::vector<Ref<UnknownObject>> dropped_;
    std::optional<Diagnostic> unskippableClass_;  ///< The first unknown class that was assumed to have no fields.
    FieldTrail trail_;
    unsigned threads_;
    BranchingInput* branching_;  ///< The iterator, if it can.
    ListSplitting splitting_;
    const GraphReader* trunk_ = nullptr;    ///< Set if this reads a piece of a list for that.
    std::vector<Ref<Object>> unannounced_;  ///< What a piece leaves for its trunk to give to `onObject`.
    tsl::robin_set<const std::type_info*, AddressHash> unwantedTypes_;
    bool mayHaveStrays_ = false;
    bool imageHasOwnBlock_ = false;  ///< The next image record is alone in its braces, so its end can be found.
};

}  // namespace osgserial
