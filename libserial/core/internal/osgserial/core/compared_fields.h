#pragma once

#include <osgserial/core/class_layout.h>
#include <osgserial/core/document.h>
#include <osgserial/core/outline_recorder.h>

#include <unordered_map>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::comparison {

struct ComparedField {
    enum class Role {
        Plain,
        OnlyInOlder,      ///< It counts where the newer version would lose something without it.
        OnlyInNewer,      ///< It counts where the older version would lose something without it.
        DescribesPixels,  ///< It means nothing for an image that is a file.
        Picture,
        Remnant,
    };

    const Serializer* serializer = nullptr;
    Role role = Role::Plain;
    const Object* fresh = nullptr;
    bool needsPicture = false;  ///< The version keeps it only for an image that has one.

    bool appliesTo(const Object& object) const;
};

/// Decides which fields of two documents are compared, and outlines them. A scene is the same in memory whichever
/// version it came from, so both are seen as the newer version stores them.
class ComparedFields {
public:
    ComparedFields(const Registry& registry, const Document& left, const Document& right, bool allowTargetLoss,
                   const ExpandedMeshes* expanded = nullptr);

    /// Each value once, however many fields bind it.
    const std::vector<ComparedField>& of(const ObjectUse& reference);
    /// For two objects of one class.
    const std::vector<ComparedField>& of(const Both<ObjectUse>& pair) {
        return of(pair[pair[leftSide].isArrayRecord ? rightSide : leftSide]);
    }

    std::string_view classOf(const Object* object);
    bool haveSameClass(const Both<ObjectUse>& pair);
    /// Its class, and its name if it has one.
    std::string labelOf(const Object* object);

    /// Those of the left document, by which the strings of both are shown.
    const NameEncoding& names() const { return names_; }

    void outline(const ComparedField& field, const Object& object, Outline& outline);
    /// False if the field does not count for this pair.
    bool outline(const ComparedField& field, const Both<ObjectUse>& pair, Both<Outline>& outlines);

private:
    ClassLayouts::Variant choose(const LayoutVariant& variant) const;
    std::vector<ComparedField> list(const ObjectUse& reference);

    const Registry& registry_;
    NameEncoding names_;
    bool allowTargetLoss_;
    FileHeader newer_;
    FileHeader older_;
    bool versionsDiffer_;
    OutlineRecorder::Variants variants_;
    ClassLayouts layouts_;
    OwnedObjects owned_;
    OutlineRecorder newerRecorder_;
    OutlineRecorder olderRecorder_;
    std::unordered_map<const void*, std::vector<ComparedField>> ofObjects_;
    std::unordered_map<const void*, std::vector<ComparedField>> ofArrayRecords_;
};

}  // namespace osgserial::comparison
#pragma GCC visibility pop
