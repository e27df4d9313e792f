#include "collada/document.h"

#include <exchange/words.h>
#include <osgserial/core/error.h>
#include <osgserial/core/line_counter.h>
#include <osgserial/core/text.h>

#include <algorithm>

namespace osgserial::assimp::collada {
namespace {

std::string_view idIn(std::string_view url) { return url.substr(url.starts_with('#') ? 1 : 0); }

void appendParsed(std::vector<double>& numbers, std::string_view text, const char* owner) {
    exchange::WordReader reader(text);
    for (std::string_view word = reader.word(); !word.empty(); word = reader.word()) {
        const std::optional<double> number = exchange::numberIn(word);
        if (!number)
            throw Error(ErrorCode::Malformed, "expected a number in " + inQuotes(owner) + ", found " + inQuotes(word));
        numbers.push_back(*number);
    }
}

}  // namespace

std::string nameOf(Element element) { return element.attribute("name").as_string(element.attribute("id").value()); }

std::vector<double> numbersIn(Element element) {
    std::vector<double> numbers;
    // A comment cuts the text in two.
    for (const Element text : element.children()) appendParsed(numbers, text.value(), element.name());
    return numbers;
}

double numberOf(pugi::xml_attribute attribute, double otherwise) {
    std::vector<double> numbers;
    appendParsed(numbers, attribute.value(), attribute.name());
    return numbers.empty() ? otherwise : numbers.front();
}

double numberIn(Element element, double otherwise) {
    const std::vector<double> numbers = numbersIn(element);
    return numbers.empty() ? otherwise : numbers.front();
}

Element extraOf(Element element, const char* tag) {
    for (const Element extra : element.children("extra")) {
        for (const Element technique : extra.children("technique")) {
            if (const Element found = technique.child(tag)) return found;
        }
    }
    return {};
}

Document::Document(ByteView file) {
    const pugi::xml_parse_result result =
        xml_.load_buffer(file.data(), file.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!result) {
        const bool isCut = asText(file).rfind("</COLLADA") == std::string_view::npos;
        throw Error(
            isCut ? ErrorCode::Truncated : ErrorCode::Malformed,
            Diagnostic{.message = isCut ? "the file ends before </COLLADA>"
                                        : "the XML is damaged: " + lowerCase(result.description()),
                       .position = LineCounter(asText(file))
                                       .positionOf(isCut ? file.size() : static_cast<std::size_t>(result.offset))});
    }
    if (tagOf(root()) != "COLLADA") throw Error(ErrorCode::Malformed, "this XML is not COLLADA");
    xml_.find_node([&](Element element) {
        if (element.attribute("id")) elements_.try_emplace({tagOf(element), attributeOf(element, "id")}, element);
        if (tagOf(element) == "source") sources_.try_emplace({element.parent(), attributeOf(element, "id")}, element);
        return false;
    });
}

Element Document::find(std::string_view tag, std::string_view url) const {
    const auto found = elements_.find({tag, idIn(url)});
    return found != elements_.end() ? found->second : Element();
}

Element Document::sourceOf(Element input) const {
    const std::string_view url = attributeOf(input, "source");
    const auto own = sources_.find({input.parent().parent(), idIn(url)});
    return own != sources_.end() ? own->second : find("source", url);
}

Element Document::inputOf(Element element, const char* semantic) const {
    return sourceOf(element.find_child_by_attribute("input", "semantic", semantic));
}

std::vector<Element> Document::allIn(const char* library, const char* tag) const {
    std::vector<Element> elements;
    for (const Element each : root().children(library)) {
        for (const Element element : each.children(tag)) elements.push_back(element);
    }
    return elements;
}

Element arrayOf(Element source) {
    return source.find_child([](Element each) { return tagOf(each).ends_with("_array"); });
}

std::vector<std::string_view> namesIn(Element source) { return split(arrayOf(source).child_value(), " \t\r\n"); }

}  // namespace osgserial::assimp::collada
