#pragma once

#include <osgserial/core/document.h>

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

class Registry;

/// Values as a text file spells them. Show the text through printable().
struct FieldLine {
    std::string position;  ///< In the lists around it: `[0][2]`.
    std::string text;
    Ref<Object> object = {};  ///< What it refers to, if anything.
};

struct ListedField {
    std::string_view name;
    bool isDefault = false;
    /// The value if it fits one line, and otherwise how much there is.
    FieldLine summary = {};
    std::size_t lineCount = 0;
    /// Spells a line when it is asked for, so that an array of millions costs only its bytes.
    std::function<FieldLine(std::size_t)> line = {};
};

/// Every field of an object of the document, whatever its class: those that a comparison would look at.
std::vector<ListedField> listFields(const Registry& registry, const Document& document, const Ref<Object>& object);

}  // namespace osgserial
#pragma GCC visibility pop
