#include "collada/output.h"

#include <exchange/words.h>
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

/// pugixml would end the text there.
std::string withoutNul(std::string text) {
    std::ranges::replace(text, '\0', '\1');
    return text;
}

/// The length of the character at the start, if XML cannot hold it.
std::size_t forbiddenLengthAt(std::string_view text) {
    if (static_cast<unsigned char>(text[0]) < ' ') return text[0] == '\n' || text[0] == '\t' || text[0] == '\r' ? 0 : 1;
    return text[0] == '\xEF' && (text.starts_with("\uFFFE") || text.starts_with("\uFFFF")) ? 3 : 0;
}

template <class Holder>
void replaceForbiddenIn(Holder holder, Losses& losses) {
    const std::string_view text = holder.value();
    std::string held;
    std::size_t copied = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        if (const std::size_t length = forbiddenLengthAt(text.substr(i)); length > 0) {
            held.append(text.substr(copied, i - copied)).append("_");
            copied = i + length;
        }
    }
    if (copied == 0) return;
    losses.add("control characters in text, which become underscores");
    holder.set_value(held.append(text.substr(copied)).c_str());
}

}  // namespace

void replaceForbiddenCharacters(Element root, Losses& losses) {
    root.find_node([&](Element each) {
        replaceForbiddenIn(each, losses);
        replaceForbiddenIn(each.attribute("name"), losses);
        return false;
    });
}

void setAttribute(Element element, const char* name, const std::string& value) {
    (element.attribute(name) ? element.attribute(name) : element.append_attribute(name)) = withoutNul(value).c_str();
}

Element addElement(Element parent, const char* tag, Attributes attributes, std::string text) {
    Element element = parent.append_child(tag);
    for (const auto& [name, value] : attributes) setAttribute(element, name, value);
    if (text.empty()) return element;
    // Readers trim plain text.
    const bool isPadded = attributeOf(element, "type") == "string" && exchange::trimmed(text) != text &&
                          text.find("]]>") == std::string::npos;
    element.append_child(isPadded ? pugi::node_cdata : pugi::node_pcdata)
        .set_value(withoutNul(std::move(text)).c_str());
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
