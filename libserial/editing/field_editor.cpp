#include "field_editor.h"

#include <osgserial/core/field_recorder.h>
#include <osgserial/core/number_text.h>
#include <osgserial/core/remnant.h>
#include <osgserial/core/text.h>
#include <osgserial/editing/field_access.h>
#include <osgserial/platform/charset.h>
#include <osgserial/scene/text.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace osgserial::edit {
namespace {

/// A new document will be written with the current version of each domain.
FileHeader headerForFields(const Registry& registry, const Document& document) {
    FileHeader header = document.header;
    for (const auto& [name, version] : registry.domains()) {
        if (document.format.empty() && std::ranges::count(header.domains, name, &Domain::name) == 0)
            header.domains.push_back({name, version});
    }
    return header;
}

std::string_view nameIn(std::string_view field) { return field.substr(0, field.find('[')); }
std::string_view positionsIn(std::string_view field) { return field.substr(nameIn(field).size()); }

std::span<const std::string> partAt(std::span<const std::string> tokens, std::string_view positions) {
    for (const std::string_view each : split(positions, "[]")) {
        const std::optional<std::uint64_t> position = parseInteger(each, 4);
        if (!position) throw Error(ErrorCode::Misuse, "a position is a number, such as [0]");
        tokens = entryOf(tokens, *position);
    }
    return tokens;
}

/// A way to understand a value: `text` takes the place of those tokens.
struct Reading {
    std::string text;
    std::span<const std::string> place;
};

/// The most literal first.
std::vector<Reading> readingsOf(const LayoutField& field, std::string_view value, std::span<const std::string> place) {
    const std::string string = value.starts_with('"') ? std::string(value) : FieldSpelling::tokenFor(value);
    if (field->type == FieldType::String) return {{string, place}};
    // A Text and a DatabasePath have a flag before their string.
    std::vector<Reading> readings{{std::string(value), place}, {string, place}, {"TRUE " + string, place}};
    if (const auto entries = contentOf(place); !entries.empty()) readings.push_back({std::string(value), entries});
    return readings;
}

/// A reader wraps a number that is too large for a signed field, and makes one too large for a float infinite.
void requireInRange(const Tokens& given, const Tokens& stored) {
    for (std::size_t i = 0; i < given.size() && given.size() == stored.size(); ++i) {
        if (given[i] == stored[i] || given[i].starts_with("0x")) continue;
        const auto meant = parseFloatingPoint<double>(given[i]), got = parseFloatingPoint<double>(stored[i]);
        if (meant && got && ((*meant > 0 && *got < 0) || (std::isfinite(*meant) && !std::isfinite(*got))))
            throw Error(ErrorCode::Malformed, given[i] + " is too large for this field");
    }
}

/// OpenSceneGraph skips a null child, so the later ones would get the wrong switch values and ranges.
void requireNoNewGap(const LayoutField& field, const Tokens& before, const Tokens& after) {
    if (field->name != "Children" && field->name != "Drawables") return;
    if (std::ranges::count(after, "NULL") > std::ranges::count(before, "NULL"))
        throw Error(ErrorCode::Malformed, "a child cannot be NULL; take it out with --remove");
}

/// Binary does not name its fields, so there any may be among the unknown bytes.
bool mayHaveUnknownField(const Object& object, std::string_view name) {
    const Ref<Remnant>& remnant = object.provenance.remnant;
    return remnant && std::ranges::any_of(remnant->pieces, [&](const Remnant::Piece& piece) {
               return remnant->dialect.starts_with("osgb") || piece.content.find(name) != std::string::npos;
           });
}

/// False for a field that always has a value.
bool unset(const LayoutField& field, Object& object) {
    field->codec->unset(field.valueIn(object));
    return field.state(object, object) == FieldState::Unset;
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char c) { return c < 0x80; });
}

/// A file's string has a byte for each character of a text, so the bytes of typed UTF-8 would each be drawn.
void decodeCharacters(text::TextBase& text, const NameEncoding& names) {
    const auto* characters = std::get_if<std::u32string>(&text.characters);
    if (characters == nullptr) return;
    std::string bytes(characters->size(), '\0');
    std::ranges::transform(*characters, bytes.begin(), [](char32_t each) { return static_cast<char>(each); });
    const std::string charset = names.charset().empty() ? "UTF-8" : names.charset();
    const ConvertedText wide = convertCharset(bytes, charset, "WCHAR_T");
    if (wide.bytesLeft > 0) return;
    std::u32string codePoints(wide.text.size() / sizeof(char32_t), U'\0');
    std::memcpy(codePoints.data(), wide.text.data(), wide.text.size());
    setCodePoints(text, codePoints);
}

}  // namespace

FieldEditor::FieldEditor(const Registry& registry, const Document& document)
    : registry_(registry),
      header_(headerForFields(registry, document)),
      names_(namesOf(document)),
      layouts_(registry, header_, nullptr, [](const LayoutVariant&) { return ClassLayouts::Variant::Either; }),
      spelling_(registry, header_) {}

std::vector<const LayoutField*> FieldEditor::fieldsOf(const Object& object) {
    std::vector<const LayoutField*> fields;
    if (dynamic_cast<const UnknownObject*>(&object) != nullptr) return fields;
    const ClassLayout& layout = layouts_.of(object);
    for (const auto* list : {&layout.stored, &layout.displaced, &layout.outOfRange}) {
        for (std::size_t i = list->size(); i-- > 0;) fields.push_back(&(*list)[i]);
    }
    return fields;
}

std::vector<std::string> FieldEditor::fieldNamesOf(const Object& object) {
    std::vector<std::string> names;
    for (const LayoutField* field : fieldsOf(object)) names.emplace_back((*field)->name);
    return names;
}

const LayoutField* FieldEditor::find(const Object& object, std::string_view field) {
    for (const LayoutField* each : fieldsOf(object)) {
        if ((*each)->name == nameIn(field)) return each;
    }
    const bool isUnknown = dynamic_cast<const UnknownObject*>(&object) != nullptr;
    if (!isUnknown && !mayHaveUnknownField(object, nameIn(field))) return nullptr;
    const std::string cause = isUnknown ? "the class is unknown" : "it may be among this object's unknown fields";
    throw inField(Error(ErrorCode::Unsupported, cause + makeClassKnown), object, field);
}

const LayoutField& FieldEditor::require(const Object& object, std::string_view field) {
    if (const LayoutField* found = find(object, field)) return *found;
    throw Error(ErrorCode::Misuse, classNameOf(registry_, object) + " has no field " + inQuotes(nameIn(field)) + "; " +
                                       suggestChoice(nameIn(field), fieldNamesOf(object)));
}

Error FieldEditor::inField(const Error& error, const Object& object, std::string_view field) const {
    const std::string name = object.name.empty() ? "" : " " + inQuotes(names_.shown(object.name));
    Diagnostic diagnostic = error.diagnostic();
    diagnostic.fieldPath = classNameOf(registry_, object) + name + "/" + std::string(field);
    return {error.code(), std::move(diagnostic)};
}

std::string FieldEditor::get(const Object& object, std::string_view field) {
    const LayoutField& found = require(object, field);
    try {
        return shown(partAt(tokensOf(found, object), positionsIn(field)));
    } catch (const Error& error) {
        throw inField(error, object, field);
    }
}

void FieldEditor::set(Object& object, std::string_view field, std::string_view value) {
    const LayoutField& found = require(object, field);
    try {
        assign(object, found, positionsIn(field), value);
    } catch (const Error& error) {
        throw inField(error, object, field);
    }
    object.provenance.presentFields |= found.presenceBit;
    auto* text = dynamic_cast<text::TextBase*>(&object);
    if (text != nullptr && field == "Text" && !isAscii(value)) decodeCharacters(*text, names_);
}

void FieldEditor::assign(Object& object, const LayoutField& field, std::string_view positions, std::string_view value) {
    const bool asksForNone = value == "NULL" || (value == "FALSE" && field.holdsObject());
    if (positions.empty() && asksForNone && unset(field, object)) return;

    const FieldText present = spelling_.spell(field, object);
    const auto restore = [&] {
        present.tokens.empty() ? void(unset(field, object)) : spelling_.parse(field, present, object);
    };
    const Tokens before = tokensOf(field, object);
    const std::span<const std::string> part = partAt(before, positions);
    requireReplaceable(field, object, present);
    std::optional<Diagnostic> mistake;
    for (const auto& [text, place] : readingsOf(field, value, part)) {
        try {
            Tokens wanted(before.data(), place.data());
            std::ranges::move(encoded(spelling_.tokensOf(text)), std::back_inserter(wanted));
            wanted.insert(wanted.end(), place.data() + place.size(), before.data() + before.size());
            if (wanted == before && !before.empty()) return restore();  // So that a shared array stays shared.
            spelling_.parse(field, {wanted, present.objects}, object);
            const Tokens stored = tokensOf(field, object);
            requireNoNewGap(field, before, stored);
            return requireInRange(wanted, stored);
        } catch (const Error& error) {
            if (!mistake) mistake = error.diagnostic();
            restore();
        }
    }
    constexpr std::size_t mostTokensShown = 24;
    if (!part.empty() && !mistake->message.ends_with('?')) {
        mistake->message += "; it is now " + shown(part.first(std::min(part.size(), mostTokensShown))) +
                            (part.size() > mostTokensShown ? " ..." : "");
    }
    throw Error(ErrorCode::Malformed, std::move(*mistake));
}

Tokens FieldEditor::tokensOf(const LayoutField& field, const Object& object) const {
    return spelling_.spell(field, object, FieldSpelling::Arrays::InFull).tokens;
}

/// A layout is written for reading into a new object, so one may add to a list where it should replace it.
void FieldEditor::requireReplaceable(const LayoutField& field, const Object& object, const FieldText& present) {
    if (field->type != FieldType::User || isOpenSceneGraphClass(field.link->name) || present.tokens.empty()) return;
    const Ref<Object> trial = layouts_.of(object).wrapper->create();
    const auto read = [&] {
        spelling_.parse(field, present, *trial);
        return spelling_.spell(field, *trial).tokens;
    };
    if (const Tokens once = read(); read() != once)
        throw Error(ErrorCode::Unsupported, "its layout adds to the value that is there; have it clear that first");
}

Tokens FieldEditor::encoded(Tokens tokens) const {
    for (std::string& token : tokens) {
        if (names_.charset().empty() || isAscii(token)) continue;
        const std::string text = spelling_.textOf(token);
        const std::string bytes = names_.spelled(text);
        if (names_.toUtf8(bytes) != text)
            throw Error(ErrorCode::Unsupported, names_.charset() + " cannot spell " + inQuotes(text));
        token = FieldSpelling::tokenFor(bytes);
    }
    return tokens;
}

std::string FieldEditor::shown(std::span<const std::string> tokens) const {
    Tokens words(tokens.begin(), tokens.end());
    for (std::string& word : words) {
        if (isAscii(word)) continue;
        const std::string bytes = spelling_.textOf(word);
        const std::optional<std::string> text = names_.toUtf8(bytes);
        word = text ? FieldSpelling::tokenFor(*text) : NameEncoding().shown(FieldSpelling::tokenFor(bytes));
    }
    return words.empty() ? "NULL" : join(words, " ");
}

void FieldEditor::dropObjects(Object& holder, const FieldSpelling::ObjectTest& isDropped) {
    const FileHeader header;
    FieldRecorder recorder(header);
    const auto isGoing = [&](const Ref<Object>& object) { return object && isDropped(*object); };
    for (const LayoutField* field : fieldsOf(holder)) {
        if (std::ranges::none_of(recorder.recordOf(*field->serializer, holder).objects, isGoing)) continue;
        if (field->holdsObject() && unset(*field, holder)) continue;
        const FieldText present = spelling_.spell(*field, holder);
        try {
            requireReplaceable(*field, holder, present);
            spelling_.parse(*field, present, holder, isDropped);
        } catch (const Error& error) {
            throw inField(error, holder, (*field)->name);
        }
    }
}

void FieldEditor::changeCustomStrings(Object& object, const TextChange& change) {
    std::vector<std::pair<const LayoutField*, FieldText>> changes;  // Two fields may bind one member.
    for (const LayoutField* field : fieldsOf(object)) {
        if (isOpenSceneGraphClass(field->link->name)) continue;
        const FieldText present = spelling_.spell(*field, object);
        FieldText wanted = present;
        for (std::string& token : wanted.tokens) {
            const std::optional<std::string> text =
                parseFloatingPoint<double>(token) ? std::nullopt : change(spelling_.textOf(token));
            if (text) token = FieldSpelling::tokenFor(*text);
        }
        if (wanted.tokens == present.tokens) continue;
        requireReplaceable(*field, object, present);
        changes.emplace_back(field, std::move(wanted));
    }
    // Those of the document's version have the last word.
    std::ranges::reverse(changes);
    for (auto& [field, text] : changes) spelling_.parse(*field, std::move(text), object);
}

}  // namespace osgserial::edit

namespace osgserial {

std::string getField(const Registry& registry, const Object& object, std::string_view field, const Document& document) {
    return edit::FieldEditor(registry, document).get(edit::storedFor(object), field);
}

void setField(const Registry& registry, Object& object, std::string_view field, std::string_view value,
              const Document& document) {
    Object& stored = object.provenance.standsFor ? *object.provenance.standsFor : object;
    edit::FieldEditor(registry, document).set(stored, field, value);
}

}  // namespace osgserial
