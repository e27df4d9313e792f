#include "collada/output.h"

#include <osgserial/core/number_text.h>
#include <osgserial/core/text.h>

#include <algorithm>

namespace osgserial::assimp::collada {
namespace {

template <class T>
std::string joinNumbers(std::span<const T> numbers) {
    std::string text;
    for (const T number : numbers) {
        char digits[maxNumberLength];
        text.append(text.empty() ? "" : " ").append(digits, formatNumber(digits, number));
    }
    return text;
}

}  // namespace

std::string withoutControls(std::string text) {
    std::ranges::replace_if(
        text,
        [](char each) {
            return static_cast<unsigned char>(each) < ' ' && each != '\n' && each != '\t' && each != '\r';
        },
        '_');
    return text;
}

Element addElement(Element parent, const char* tag, Attributes attributes, std::string text) {
    Element element = parent.append_child(tag);
    for (const auto& [name, value] : attributes) element.append_attribute(name) = withoutControls(value).c_str();
    if (!text.empty()) element.text() = withoutControls(std::move(text)).c_str();
    return element;
}

std::string textOfNumbers(std::span<const double> numbers) { return joinNumbers(numbers); }
std::string textOfNumbers(std::span<const float> numbers) { return joinNumbers(numbers); }

void appendNumbers(std::vector<double>& numbers, const Matrix& matrix) {
    for (const auto column : {&Vec4d::x, &Vec4d::y, &Vec4d::z, &Vec4d::w}) {
        for (const Vec4d& row : matrix.rows) numbers.push_back(row.*column);
    }
}

Element addSource(Element user, const std::string& id, const char* semantic, const char* parameter,
                  std::string_view type, const std::string& words) {
    const std::size_t count = split(words, " ").size();
    const std::size_t stride = type == "float4x4" ? 16 : 1;
    const Element source = addElement(user.parent(), "source", {{"id", id}});
    user.parent().insert_move_before(source, user);
    const char* array = type == "name" ? "Name_array" : type == "IDREF" ? "IDREF_array" : "float_array";
    addElement(source, array, {{"id", id + "-array"}, {"count", std::to_string(count)}}, words);
    const Element accessor = addElement(addElement(source, "technique_common"), "accessor",
                                        {{"source", "#" + id + "-array"},
                                         {"count", std::to_string(count / stride)},
                                         {"stride", std::to_string(stride)}});
    addElement(accessor, "param", {{"name", parameter}, {"type", std::string(type)}});
    return addElement(user, "input", {{"semantic", semantic}, {"source", "#" + id}});
}

}  // namespace osgserial::assimp::collada
