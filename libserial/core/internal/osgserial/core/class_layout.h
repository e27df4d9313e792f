#pragma once

#include <osgserial/core/address_hash.h>
#include <osgserial/core/document.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/schema.h>
#include <tsl/robin_map.h>

#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// By its namespace, such as `osgText::`.
bool isOpenSceneGraphClass(std::string_view name);

/// Whether the file has a later version of the wrapper's domain than any that is registered.
bool isNewerInFile(const ObjectWrapper& wrapper, const Registry& registry, const FileHeader& header);

struct LayoutField {
    const Serializer* serializer = nullptr;
    const ObjectWrapper* link = nullptr;  ///< The class of the chain that it belongs to.
    bool isOptional = false;              ///< Binary has a flag before it.
    std::uint32_t presenceBit = 0;        ///< In Provenance::presentFields; 0 if presence follows from the value.
    std::ptrdiff_t offset = 0;            ///< Of its value from the Object, the same throughout the concrete class.
    bool unsetsDefault = false;           ///< A new object has a value here, so its absence must be spelled out.
    bool isDescribed = false;             ///< Its value lies outside the object, so it has no `offset`.

    const Serializer* operator->() const { return serializer; }
    // The serializer's calls, made faster by using `offset` in place of locate().
    void read(InputStream& in, Object& object) const { serializer->codec->read(in, valueIn(object)); }
    void write(OutputStream& out, const Object& object) const { serializer->codec->write(out, valueIn(object)); }
    FieldState state(const Object& object, const Object& fresh) const {
        return serializer->codec->state(valueIn(object), valueIn(fresh));
    }
    /// Whether a file version without the field would lose something of the object.
    bool isLost(const Object& object, const Object& fresh) const {
        return serializer->isLostOutOfRange != nullptr ? serializer->isLostOutOfRange(object)
                                                       : state(object, fresh) == FieldState::Changed;
    }
    /// Whether later versions dropped the field although it can hold what no other does, such as a mesh's indices.
    bool isRetiredIn(int version) const {
        return serializer->isLostOutOfRange != nullptr && version > serializer->versions.last;
    }
    void* valueIn(Object& object) const {
        if (isDescribed) [[unlikely]]
            return locateDescribed(object);
        return reinterpret_cast<char*>(&object) + offset;
    }
    const void* valueIn(const Object& object) const { return valueIn(const_cast<Object&>(object)); }
    void* locateDescribed(Object& object) const;

    bool holdsObject() const { return serializer->type == FieldType::Object || serializer->type == FieldType::Image; }
};

/// The fields of one class as one file has them: its chain flattened for the file's version, variants and schema.
struct ClassLayout {
    const ObjectWrapper* wrapper = nullptr;
    Ref<Object> fresh;  ///< The source of defaults.
    bool isImage = false;
    std::string_view missingAssociate;            ///< The first of its chain that has no wrapper.
    const ObjectWrapper* unlistedLink = nullptr;  ///< The first whose domain the header does not list.
    const ObjectWrapper* newerLink = nullptr;     ///< The first for which isNewerInFile() holds.
    std::vector<LayoutField> stored;              ///< In file order.
    std::vector<LayoutField> displaced;           ///< Part of this version, but with no place in this file's records.
    std::vector<LayoutField> outOfRange;          ///< Not part of this version.
    std::vector<LayoutField> superseded;          ///< Of earlier versions, and since converted to other fields.
    std::vector<const Serializer*> filledWhenAbsent;
    std::vector<const Serializer*> upgraded;  ///< Of later versions, and worked out after reading.

    std::string pathOf(const LayoutField& field) const;
    /// A field that text can spell out at its default without changing the object; null if there is none.
    const LayoutField* neutralField() const;
    /// Among the stored and the displaced fields; null if there is none.
    const LayoutField* findInVersion(std::string_view linkName, std::string_view fieldName) const;
};

/// Builds each ClassLayout when a stream first needs it.
class ClassLayouts {
public:
    enum class Variant { With, Without, Either };
    using VariantChoice = std::function<Variant(const LayoutVariant&)>;

    /// The header and the schema, which may be null, must outlive this.
    ClassLayouts(const Registry& registry, const FileHeader& header, const Schema* schema, VariantChoice choice);

    /// For a piece of a list: the code of a custom class may not be safe on another thread.
    void refuseCustomClasses() { refusesCustomClasses_ = true; }

    /// Whether the layout of a custom class has been asked for.
    bool hasCustomClasses() const { return hasCustomClasses_; }

    /// Null if the class is unknown or abstract.
    const ClassLayout* find(std::string_view className);
    /// Throws Error if the object's type has no wrapper.
    const ClassLayout& of(const Object& object);
    /// The layout of what follows the picture in an image record.
    const ClassLayout& ofImageRecord(const ClassLayout& image);

private:
    /// Class names differ in their endings, and only registered ones enter the table.
    struct EndingHash {
        std::size_t operator()(std::string_view name) const;
    };

    ClassLayout build(const RegisteredClass& registered) const;
    void addLink(ClassLayout& layout, const Associate& link, unsigned& optionalFields) const;
    bool hasPlace(const ObjectWrapper& concrete, const LayoutField& field) const;

    const Registry& registry_;
    const FileHeader& header_;
    const Schema* schema_;
    VariantChoice choice_;
    bool refusesCustomClasses_ = false;
    bool hasCustomClasses_ = false;
    tsl::robin_map<std::string_view, std::unique_ptr<ClassLayout>, EndingHash> byName_;
    tsl::robin_map<const void*, const ClassLayout*, AddressHash> byType_;
    std::unordered_map<const ClassLayout*, ClassLayout> imageRecords_;
};

}  // namespace osgserial
#pragma GCC visibility pop
