#pragma once

// One field as the tokens of an .osgt. Its own layout writes and reads them, so no class needs code here.

#include <osgserial/core/class_layout.h>

#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace osgserial::edit {

/// A quoted string is one token, with its quotes.
using Tokens = std::vector<std::string>;

struct FieldText {
    Tokens tokens;                                 ///< Empty if the field is not set.
    std::map<std::uint32_t, Ref<Object>> objects;  ///< By the number in their token.
};

/// Spells and parses fields as a file with one header has them. Every call throws Error.
class FieldSpelling {
public:
    using ObjectTest = std::function<bool(const Object&)>;
    /// Of those that have an ArrayID. One that is parsed in full is a new array.
    enum class Arrays { ById, InFull };

    /// Both must outlive this.
    FieldSpelling(const Registry& registry, const FileHeader& header) : registry_(registry), header_(header) {}

    FieldText spell(const LayoutField& field, const Object& object, Arrays arrays = Arrays::ById) const;
    /// Leaves out the objects that `isDropped` chooses. A failure may leave part of the value in the field.
    void parse(const LayoutField& field, FieldText text, Object& object, const ObjectTest& isDropped = {}) const;

    Tokens tokensOf(std::string_view text) const;
    /// The string or the word that a token stands for.
    std::string textOf(const std::string& token) const;
    static std::string tokenFor(std::string_view text);

private:
    const Registry& registry_;
    const FileHeader& header_;
};

/// What lies within the first pair of braces; empty if there is none.
std::span<const std::string> contentOf(std::span<const std::string> tokens);
/// The tokens of an entry of the first list among them, or of a row of a matrix.
std::span<const std::string> entryOf(std::span<const std::string> tokens, std::size_t position);

/// What a file calls the object's class.
std::string classNameOf(const Registry& registry, const Object& object);

/// The object that a file has in the place of this one.
inline const Object& storedFor(const Object& object) {
    return object.provenance.standsFor ? *object.provenance.standsFor : object;
}

}  // namespace osgserial::edit
