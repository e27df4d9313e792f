#include "xml_output.h"

#include <osgserial/core/text.h>
#include <osgserial/platform/charset.h>

#include <utility>

namespace osgserial::osgx {
namespace {

// The second makes any bytes well-formed, and replaces the first if some are not UTF-8.
constexpr std::string_view utf8Declaration = R"(<?xml version="1.0" encoding="UTF-8"      ?>)";
constexpr std::string_view latin1Declaration = R"(<?xml version="1.0" encoding="ISO-8859-1" ?>)";
static_assert(utf8Declaration.size() == latin1Declaration.size());

}  // namespace

XmlOutput::XmlOutput(ByteSink& sink, const FileHeader& header) : TextualOutputIterator(sink) {
    out_.append(utf8Declaration);
    out_.append('\n');
    openElement(nameOf(header.content));
    elementsOfLine_ = 0;
    writeHeaderLine("Version", std::to_string(header.version));
    writeHeaderLine("Generator", "osgserial " + std::string(libraryVersion()));
    for (const Domain& domain : header.domains) {
        out_.append("\" text=\"");
        out_.append(domainMark);
        writeHeaderLine(elementNameFor(domain.name), std::to_string(domain.version));
    }
}

void XmlOutput::writeHeaderLine(std::string_view name, std::string_view values) {
    openElement(name);
    beginValue();
    out_.append(values);
    endLine();
}

void XmlOutput::openElement(std::string_view name) {
    finishTags();
    out_.appendSpaces(2 * openElements_.size());
    out_.append('<');
    out_.append(name);
    openElements_.emplace_back(name);
    tag_ = Tag::Name;
    ++elementsOfLine_;
}

void XmlOutput::finishTags() {
    if (tag_ == Tag::None) return;
    if (std::exchange(tag_, Tag::None) != Tag::Name) out_.append('"');
    if (closedElements_ == 0) return out_.append(">\n");

    out_.append(" />\n");
    openElements_.pop_back();
    while (--closedElements_ > 0) {
        out_.appendSpaces(2 * (openElements_.size() - 1));
        out_.append("</");
        out_.append(openElements_.back());
        out_.append(">\n");
        openElements_.pop_back();
    }
}

void XmlOutput::beginValue() {
    isDataLine_ = elementsOfLine_ == 0;
    const Tag wanted = isDataLine_ ? Tag::InText : Tag::InAttribute;
    if (tag_ == wanted) return out_.append(' ');
    if (std::exchange(tag_, wanted) != Tag::Name) out_.append('"');
    out_.append(isDataLine_ ? " text=\"" : " attribute=\"");
}

void XmlOutput::putName(std::string_view name) {
    if (elementsOfLine_ == 0 && !isDataLine_ && isPlainName(name)) return openElement(name);
    if (name.find("--") != std::string_view::npos) {
        warn("the name " + inQuotes(name) + " is kept, but in XML OpenSceneGraph reads its -- as ::");
    }
    beginValue();
    appendEscaped(name);
}

void XmlOutput::writeClassName(std::string_view name) {
    if (elementsOfLine_ > 0) return writeWord(name);
    isDataLine_ = false;
    openElement(elementNameFor(name));
}

void XmlOutput::writeLabel(std::string_view label) {
    if (isDataLine_) return putName(label);
    if (elementsOfLine_ == 2) {
        --elementsOfLine_;
        ++closedElements_;
    }
    isPlainName(label) ? openElement(label) : openElement(elementNameFor(label));
}

void XmlOutput::openBlock(BlockKind /*kind*/) {
    elementsOfBlocks_.push_back(std::exchange(elementsOfLine_, 0));
    isDataLine_ = false;
}

void XmlOutput::closeBlock(BlockKind /*kind*/) {
    if (elementsOfBlocks_.empty()) throw Error(ErrorCode::Malformed, "unknown content has a } too many");
    endLine();
    closedElements_ += elementsOfBlocks_.back();
    elementsOfBlocks_.pop_back();
}

void XmlOutput::endLine() {
    closedElements_ += std::exchange(elementsOfLine_, 0);
    isDataLine_ = false;
}

void XmlOutput::appendEscaped(std::string_view text) {
    while (!text.empty()) {
        const std::size_t length = utf8SequenceLength(text);
        isUtf8_ = isUtf8_ && length > 0;
        const std::string_view character = text.substr(0, std::max<std::size_t>(length, 1));
        text.remove_prefix(character.size());
        switch (character.front()) {
            case '&': out_.append("&amp;"); break;
            case '<': out_.append("&lt;"); break;
            case '>': out_.append("&gt;"); break;
            case '"': out_.append("&quot;"); break;
            case '\t':
            case '\n':
            case '\r': out_.append(character); break;
            // Only unknown content still has control characters here.
            default: character >= " " ? out_.append(character) : out_.append(printable(character));
        }
    }
}

std::vector<std::string> XmlOutput::finish() {
    if (!isUtf8_) {
        out_.overwrite(0, latin1Declaration);
        closedElements_ = openElements_.size() - 1;
        openElement(latin1Mark);
    }
    closedElements_ = openElements_.size();
    finishTags();
    return TextualOutputIterator::finish();
}

}  // namespace osgserial::osgx
