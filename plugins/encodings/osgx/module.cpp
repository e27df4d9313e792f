#include <osgserial/core/name_encoding.h>
#include <osgserial/core/text.h>
#include <osgserial/core/xml_module.h>

#include <algorithm>
#include <iterator>
#include <pugixml.hpp>

#include "xml_input.h"

namespace osgserial::osgx {
namespace {

/// Returns the encoding that pugixml has converted from.
pugi::xml_encoding loadXml(pugi::xml_document& xml, ByteView file, unsigned flags) {
    const pugi::xml_parse_result parsed =
        xml.load_buffer(file.data(), file.size(), flags | pugi::parse_declaration | pugi::parse_ws_pcdata);
    if (parsed) return parsed.encoding;
    throw Error(ErrorCode::Malformed,
                Diagnostic{.message = "the XML is damaged: " + lowerCase(parsed.description()),
                           .position = {Position::Unit::Byte, static_cast<std::uint64_t>(parsed.offset)}});
}

class PugixmlModule final : public XmlModule {
public:
    OpenedInput openScene(std::string_view file, const InputSettings& settings) const override {
        return XmlInput::open(file, settings);
    }

    std::optional<std::string> textAt(ByteView file, const std::string& path) const override {
        pugi::xml_document xml;
        const bool isConverted = loadXml(xml, file, pugi::parse_default) != pugi::encoding_utf8;
        const pugi::xpath_node element = xml.select_node(path.c_str());
        if (!element) return std::nullopt;
        const std::string text = pugi::xpath_query(".").evaluate_string(element);
        // pugixml knows Unicode and Latin-1, and passes any other bytes through.
        const std::string declared = lowerCase(xml.child("xml").attribute("encoding").value());
        return isConverted || declared.starts_with("utf") ? text : NameEncoding(declared).toUtf8(text).value_or(text);
    }

    Bytes withText(ByteView file, const std::string& child, const std::string& text) const override {
        pugi::xml_document xml;
        const pugi::xml_encoding encoding = loadXml(
            xml, file,
            pugi::parse_fragment | pugi::parse_cdata | pugi::parse_comments | pugi::parse_pi | pugi::parse_doctype);
        pugi::xml_node element = xml.document_element().child(child.c_str());
        if (!element) element = xml.document_element().append_child(child.c_str());
        element.remove_children();
        element.text() = text.c_str();

        struct Writer : pugi::xml_writer {
            void write(const void* data, std::size_t size) override {
                std::copy_n(static_cast<const std::uint8_t*>(data), size, std::back_inserter(bytes));
            }
            Bytes bytes;
        } writer;
        const bool hasMark = file.front() >= 0xEF;
        xml.save(writer, "",
                 pugi::format_raw | pugi::format_no_escapes | pugi::format_no_declaration |
                     (hasMark ? pugi::format_write_bom : 0),
                 encoding);
        return writer.bytes;
    }
};

}  // namespace
}  // namespace osgserial::osgx

OSGSERIAL_MODULE(osgserial::XmlModule, osgserial::osgx::PugixmlModule)
