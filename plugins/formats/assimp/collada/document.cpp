#include "collada/document.h"

#include <osgserial/core/error.h>
#include <osgserial/core/line_counter.h>
#include <osgserial/core/number_text.h>
#include <osgserial/core/text.h>

#include <algorithm>

namespace osgserial::assimp::collada {
namespace {

constexpr std::string_view xmlSpaces = " \t\r\n";

struct StringWriter final : pugi::xml_writer {
    void write(const void* data, std::size_t size) override { text.append(static_cast<const char*>(data), size); }
    std::string text;
};

std::vector<double> parseNumbers(std::string_view text, const char* owner) {
    std::vector<double> numbers;
    for (const std::string_view word : split(text, xmlSpaces)) {
        std::string token(word);
        std::ranges::replace(token, ',', '.');  // Some programs write numbers as their user's locale does.
        const std::optional<double> number = parseFloatingPoint<double>(token);
        if (!number)
            throw Error(ErrorCode::Malformed, "expected a number in " + inQuotes(owner) + ", found " + inQuotes(word));
        numbers.push_back(*number);
    }
    return numbers;
}

}  // namespace

std::string nameOf(Element element) { return element.attribute("name").as_string(element.attribute("id").value()); }

std::vector<double> numbersIn(Element element) { return parseNumbers(element.child_value(), element.name()); }

double numberOf(pugi::xml_attribute attribute, double otherwise) {
    const std::vector<double> numbers = parseNumbers(attribute.value(), attribute.name());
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

std::string textOf(const pugi::xml_document& xml, unsigned format) {
    StringWriter writer;
    xml.save(writer, "  ", format, pugi::encoding_utf8);
    return std::move(writer.text);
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
        return false;
    });
}

Element Document::find(std::string_view tag, std::string_view url) const {
    const auto found = elements_.find({tag, url.substr(url.starts_with('#') ? 1 : 0)});
    return found != elements_.end() ? found->second : Element();
}

Element Document::inputOf(Element element, const char* semantic) const {
    return find("source", attributeOf(element.find_child_by_attribute("input", "semantic", semantic), "source"));
}

std::vector<Element> Document::allIn(const char* library, const char* tag) const {
    std::vector<Element> elements;
    for (const Element each : root().children(library)) {
        for (const Element element : each.children(tag)) elements.push_back(element);
    }
    return elements;
}

std::vector<std::string_view> namesIn(Element source) {
    const Element array = source.find_child([](Element each) { return tagOf(each).ends_with("_array"); });
    return split(array.child_value(), xmlSpaces);
}

}  // namespace osgserial::assimp::collada
