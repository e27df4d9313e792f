#pragma once

#include <osgserial/core/name_encoding.h>

#include <optional>

#include "field_text.h"

namespace osgserial::edit {

/// Reads and changes the fields of one document's objects. Every call throws Error.
class FieldEditor {
public:
    /// Empty for no change.
    using TextChange = std::function<std::optional<std::string>(const std::string&)>;

    FieldEditor(const Registry& registry, const Document& document);
    FieldEditor(const FieldEditor&) = delete;
    FieldEditor& operator=(const FieldEditor&) = delete;

    /// `field` is a name, and then any positions: `RangeList[1]`. An object of an unknown class is refused, and so is
    /// one whose unknown content may have the field.
    bool has(const Object& object, std::string_view field) { return find(object, field) != nullptr; }
    std::vector<std::string> fieldNamesOf(const Object& object);

    std::string get(const Object& object, std::string_view field);
    void set(Object& object, std::string_view field, std::string_view value);

    /// From a list with the rest of their entry, and elsewhere by leaving a null.
    void dropObjects(Object& holder, const FieldSpelling::ObjectTest& isDropped);
    /// Offers the strings and words in the fields that custom classes add.
    void changeCustomStrings(Object& object, const TextChange& change);

private:
    /// Those of the document's version first, and among them those of derived classes.
    std::vector<const LayoutField*> fieldsOf(const Object& object);
    const LayoutField* find(const Object& object, std::string_view field);
    const LayoutField& require(const Object& object, std::string_view field);
    void assign(Object& object, const LayoutField& field, std::string_view positions, std::string_view value);
    Tokens tokensOf(const LayoutField& field, const Object& object) const;
    void requireReplaceable(const LayoutField& field, const Object& object, const FieldText& present);
    Tokens encoded(Tokens tokens) const;
    std::string shown(std::span<const std::string> tokens) const;
    Error inField(const Error& error, const Object& object, std::string_view field) const;

    const Registry& registry_;
    const FileHeader header_;
    const NameEncoding names_;
    ClassLayouts layouts_;
    const FieldSpelling spelling_;
};

/// The end of a refusal to edit what an unknown class holds.
inline constexpr const char* makeClassKnown = "; make its class known with --classes or --plugin";

}  // namespace osgserial::edit
