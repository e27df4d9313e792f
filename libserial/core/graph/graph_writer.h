#pragma once

#include <osgserial/core/branching.h>
#include <osgserial/core/cast_cache.h>
#include <osgserial/core/class_layout.h>
#include <osgserial/core/field_trail.h>
#include <osgserial/core/mesh_expansion.h>
#include <osgserial/core/output_stream.h>
#include <osgserial/core/owned_objects.h>
#include <osgserial/core/remnant.h>
#include <osgserial/core/writing.h>

#include <deque>
#include <map>
#include <set>
#include <string>

#include "annex/annex.h"
#include "annex/hidden_content.h"
#include "id_assigner.h"
#include "warning_log.h"

namespace osgserial {

/// Thrown at an object that did not come from the document's file, and whose domain the header does not list.
struct UnlistedDomain {
    std::string_view name;
};

/// Thrown at a mesh that the file version cannot hold, unless the writer has been given ExpandedMeshes.
struct UnexpandedMesh {};

/// Writes one document's objects through an iterator.
class GraphWriter final : public OutputStream {
public:
    /// The embedded files that text shows to OpenSceneGraph as side files, by name.
    using ImageFiles = std::map<std::string, Ref<Image>>;

    /// `document` has the header that the iterator wrote. `imageFiles` is null if the output can have no side files.
    /// `expanded` is null on the first try.
    GraphWriter(const Registry& registry, OutputIterator& iterator, const Document& document,
                const WriteOptions& options, WarningLog& warnings, ImageFiles* imageFiles,
                const ExpandedMeshes* expanded);

    void write();
    /// After write().
    const annex::HiddenContent& hiddenContent() const { return hiddenContent_; }

    int domainVersion(std::string_view domain) const override { return document_.header.domainVersion(domain); }
    bool uses(const LayoutVariant& variant) override;
    bool isForTargetVersion() const override { return options_.targetVersion.has_value(); }
    void writeObject(const Ref<Object>& given) override;
    void writeWeakObject(const Ref<Object>& object) override;
    void writeImageRecord(const Ref<Image>& image) override;
    bool writeArrayId(const Ref<Object>& array) override;
    void reportLoss(std::string_view what) override;

    /// What follows a field's name in text.
    void writeNamedField(const Object& object, const LayoutField& field);

private:
    class Piece;

    void writeObjects(std::size_t count, const ObjectSource& objectAt) override;
    /// Stops before the first piece that cannot be used.
    void writePieces(ListSplitting::Progress& list, const ObjectSource& objectAt);
    IdAssigner::Assignment assignId(const Ref<Object>& object) {
        return isPiece_ ? pieceIds_.assign(*object) : objectIds_.assign(object, layouts_.hasCustomClasses());
    }
    const ClassLayout& layoutOf(const Object& object);
    void writeUnknownObject(const Ref<Object>& object, const UnknownObject& unknown);
    template <class Content>
    void writeRecord(std::string_view className, const Ref<Object>& object, const Content& content);
    void writeFields(const Ref<Object>& object, std::uint32_t id, const ClassLayout& layout);
    void writeBinaryFields(const Object& object, const ClassLayout& layout);
    void writeTextFields(const Object& object, const ClassLayout& layout);
    void accountForUnstoredFields(const Ref<Object>& object, std::uint32_t id, const ClassLayout& layout);
    void writeRemnant(const Ref<Object>& object, std::uint32_t id, std::string_view className);
    void requireDomainsOf(const Remnant& remnant, std::string_view className);
    bool fitsInPlace(const Remnant* remnant);
    std::string sideFileFor(const Ref<Image>& image);
    void reportOutcome();

    const Registry& registry_;
    const Document& document_;
    const WriteOptions& options_;
    WarningLog& warnings_;
    ImageFiles* imageFiles_;
    const ExpandedMeshes* expanded_;
    std::optional<Schema> schema_;
    ClassLayouts layouts_;
    detail::CastCache casts_;
    IdAssigner objectIds_;
    IdAssigner arrayIds_;
    std::optional<std::uint32_t> lastDefinedId_;
    bool isOutOfSequence_ = false;  ///< The ID just written does not continue the count. See IdSequence.
    std::deque<annex::Entry> annex_;
    OwnedObjects owned_{registry_, {document_.root}};

    unsigned threads_;
    BranchingOutput* branching_;  ///< The iterator, if it can branch.
    ListSplitting splitting_;
    bool isPiece_ = false;  ///< It writes a piece of a list, with `pieceIds_`.
    PieceIds pieceIds_;

    std::map<std::string, std::size_t> losses_;  ///< How often each kind of thing had no place.
    /// What a class does not mean to keep: removed fields, and weak references that leave the scene.
    std::set<std::string> leftOut_;
    // What is in the annex, and so hidden from OpenSceneGraph.
    annex::HiddenContent hiddenContent_;
    std::set<std::string> carriedParts_;
    bool hidesImageFiles_ = false;
    bool hidesMipmaps_ = false;
    FieldTrail trail_;
    std::string_view nextField_;  ///< In text, the name of the field that follows the one being written.
};

}  // namespace osgserial
