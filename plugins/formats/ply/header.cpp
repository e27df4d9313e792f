#include <exchange/words.h>
#include <osgserial/core/text.h>

#include <algorithm>
#include <charconv>

#include "elements.h"
#include "ply.h"

namespace osgserial::ply {
namespace {

/// In the order of NumberType.
constexpr std::array<std::string_view, 10> classicTypeNames{"char", "uchar", "short", "ushort", "int",
                                                            "uint", "long",  "ulong", "float",  "double"};
constexpr std::array<std::string_view, 10> sizedTypeNames{"int8",   "uint8", "int16",  "uint16",  "int32",
                                                          "uint32", "int64", "uint64", "float32", "float64"};

Element::Kind kindCalled(const std::string& name) {
    using enum Element::Kind;
    return name == "vertex"      ? Vertices
           : name == "face"      ? Faces
           : name == "tristrips" ? Strips
           : name == "edge"      ? Edges
                                 : Unknown;
}

Property::Use useOf(const Property& property, const Element& element) {
    using enum Property::Use;
    if (element.kind == Element::Kind::Unknown) return Skipped;
    const std::string name = lowerCase(property.name);
    if (!property.countType)
        return element.kind == Element::Kind::Edges && (name == "vertex1" || name == "vertex2") ? Corners : Value;
    if (element.kind == Element::Kind::Vertices) return Skipped;
    if (name == "vertex_indices" || name == "vertex_index") return Corners;
    return name == "texcoord" ? CornerTexCoords : Skipped;
}

class HeaderReader {
public:
    HeaderReader(std::string_view file, Losses& losses) : file_(file), words_(file), losses_(losses) {}

    Tables read() {
        const std::string_view magic = words_.word();
        if (lowerCase(magic) != "ply") words_.fail("expected ply, found " + inQuotes(magic));
        // A binary body may start with any byte, so only the header's own kind of line end may be passed over.
        const std::string_view afterMagic =
            file_.substr(std::min(file_.find_first_of("\r\n", words_.offset()), file_.size()));
        const char lineEnd = afterMagic.starts_with('\r') && afterMagic.find('\n') > 2 ? '\r' : '\n';
        for (std::string_view word = words_.word(); lowerCase(word) != "end_header"; word = words_.word()) {
            if (words_.offset() == file_.size()) words_.fail("the file ends before end_header", ErrorCode::Truncated);
            readLine(word);
            const std::string_view rest = words_.restOfLine();
            words_.skipTo(rest.data() + rest.size());
        }
        if (!hasFormat_) words_.fail("the header has no format line");
        tables_.bodyStart = std::min(file_.find(lineEnd, words_.offset()), file_.size() - 1) + 1;
        findVertices();
        listUnused();
        return std::move(tables_);
    }

private:
    void readLine(std::string_view word) {
        const std::string keyword = lowerCase(word);
        if (keyword == "format") {
            readFormat();
        } else if (keyword == "element") {
            readElement();
        } else if (keyword == "property") {
            readProperty();
        } else if (keyword == "comment") {
            readComment(words_.restOfLine());
        } else if (keyword == infoKeyword) {
            tables_.info.emplace_back(words_.restOfLine());
        } else if (tables_.elements.empty()) {  // Old versions of Blender left out the word "comment".
            words_.skipTo(word.data());
            readComment(words_.restOfLine());
        } else {
            words_.fail("expected element, property, comment or end_header, found " + inQuotes(word));
        }
    }

    std::string_view argument(const std::string& what) {
        if (words_.isAtLineEnd()) words_.fail("expected " + what + ", found the end of the line");
        return words_.word();
    }

    void readFormat() {
        constexpr std::array<std::string_view, 3> names{"ascii", "binary_little_endian", "binary_big_endian"};
        const std::string name = lowerCase(argument("a format"));
        const auto* found = std::ranges::find(names, name);
        if (found == names.end())
            words_.fail("expected ascii, binary_little_endian or binary_big_endian, found " + inQuotes(name));
        tables_.encoding = static_cast<Tables::Encoding>(found - names.begin());
        hasFormat_ = true;
    }

    void readElement() {
        Element& element = tables_.elements.emplace_back(Element{std::string(argument("a name"))});
        element.kind = kindCalled(lowerCase(element.name));
        const std::string_view text = argument("a count");
        std::uint32_t count = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
        if (error != std::errc() || end != text.data() + text.size() || count > INT32_MAX)
            words_.fail("expected a count up to " + std::to_string(INT32_MAX) + ", found " + inQuotes(text));
        element.count = count;
    }

    NumberType typeCalled(std::string_view word) const {
        const std::string name = lowerCase(word);
        for (std::size_t i = 0; i < classicTypeNames.size(); ++i) {
            if (name == classicTypeNames[i] || name == sizedTypeNames[i]) return static_cast<NumberType>(i);
        }
        words_.fail("expected a type such as float or uchar, found " + inQuotes(word));
    }

    void readProperty() {
        if (tables_.elements.empty()) words_.fail("a property comes before any element");
        Property property;
        std::string_view type = argument("a type");
        if (lowerCase(type) == "list") {
            property.countType = typeCalled(argument("a type"));
            type = argument("a type");
        }
        property.type = typeCalled(type);
        property.name = argument("a name");
        // The names of scalar fields may have spaces. Examples of the format have remarks in braces.
        if (const std::string_view rest = words_.restOfLine(); !rest.empty() && !rest.starts_with('{'))
            (property.name += ' ') += rest;
        property.use = useOf(property, tables_.elements.back());
        tables_.elements.back().properties.push_back(std::move(property));
    }

    void readComment(std::string_view text) {
        const std::string_view first = exchange::WordReader(text).word();
        std::string_view name = exchange::trimmed(text.substr(first.size()));
        if (text == pointsHint) {
            tables_.hasLoosePoints = true;
        } else if (lowerCase(first) == lowerCase(textureKeyword) && !name.empty()) {
            if (name.size() > 2 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
            tables_.textures.emplace_back(name);
        } else if (!text.empty()) {
            tables_.comments.emplace_back(text);
        }
    }

    void findVertices() {
        const auto isVertices = [](const Element& each) { return each.kind == Element::Kind::Vertices; };
        if (std::ranges::count_if(tables_.elements, isVertices) != 1)
            words_.fail("the header must have one element called vertex");
        const auto found = std::ranges::find_if(tables_.elements, isVertices);
        tables_.vertices = static_cast<std::size_t>(found - tables_.elements.begin());
        for (const char* axis : {"x", "y", "z"}) {
            if (found->find(axis) == nullptr)
                words_.fail(std::string("the vertices have no property ") + axis, ErrorCode::Unsupported);
        }
    }

    void listUnused() {
        for (Element& element : tables_.elements) {
            if (element.kind != Element::Kind::Vertices &&
                std::ranges::count(element.properties, Property::Use::Corners, &Property::use) == 0)
                element.kind = Element::Kind::Unknown;
            const bool isUnknown = element.kind == Element::Kind::Unknown;
            losses_.add("elements other than vertices, faces, strips and edges", isUnknown && element.count > 0,
                        element.name);
            for (Property& property : element.properties) {
                if (isUnknown) property.use = Property::Use::Skipped;
                losses_.add("properties that are lists",
                            !isUnknown && element.count > 0 && property.use == Property::Use::Skipped, property.name);
            }
        }
    }

    std::string_view file_;
    exchange::WordReader words_;
    Losses& losses_;
    Tables tables_;
    bool hasFormat_ = false;
};

}  // namespace

Property* Element::find(std::string_view wanted) {
    const auto found = std::ranges::find_if(properties, [&](const Property& each) {
        return each.use == Property::Use::Value && lowerCase(each.name) == wanted;
    });
    return found == properties.end() ? nullptr : &*found;
}

std::string_view nameOf(NumberType type) { return classicTypeNames[static_cast<std::size_t>(type)]; }

Tables readHeader(std::string_view file, Losses& losses) { return HeaderReader(file, losses).read(); }

}  // namespace osgserial::ply
