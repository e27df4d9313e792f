#include "xml_input.h"

#include <osgserial/core/text.h>

#include <algorithm>
#include <cstring>

namespace osgserial::osgx {
namespace {

/// Collects the elements that follow the root.
class RestCollector final : public UnknownContentSink {
public:
    void content(std::string_view content) override { rest += content; }
    bool object() override { return false; }
    bool imageRecord() override { return false; }
    bool isFieldName(std::string_view /*word*/) const override { return false; }

    std::string rest;
};

}  // namespace

OpenedInput XmlInput::open(std::string_view file, const InputSettings& settings) {
    auto in = std::make_unique<XmlInput>(file, settings);
    OpenedInput opened = in->readHeader(settings);
    // We never nest wrongly, so in our files the nesting is what an edit has made it.
    if (settings.ignoreNesting && in->isOurOwn()) in->fail(ErrorCode::Malformed, "the elements are nested wrongly");
    opened.iterator = std::move(in);
    return opened;
}

XmlInput::XmlInput(std::string_view file, const InputSettings& settings)
    : TextualInputIterator(settings), ignoresNesting_(settings.ignoreNesting) {
    noteLineEnds(file);
    isLatin1_ = lowerCase(file.substr(0, 100)).find("iso-8859-1") != std::string::npos;
    parse(file);
    next_ = skipToElement(document_.first_child());
    if (next_.remove_child(latin1Mark)) wasWidened_ = !std::exchange(isLatin1_, true);
}

// References and white space are left alone: pugixml would confuse `&nl;` with `&amp;nl;`, and turn tabs into spaces.
void XmlInput::parse(std::string_view file) {
    constexpr unsigned everyNode =
        pugi::parse_comments | pugi::parse_cdata | pugi::parse_pi | pugi::parse_doctype | pugi::parse_trim_pcdata;
    const auto load = [&](std::string_view text) {
        lines_ = LineCounter(text);
        buffer_ = text;
        return document_.load_buffer_inplace(buffer_.data(), buffer_.size(), everyNode, pugi::encoding_utf8);
    };
    if (load(file)) return;
    repaired_ = withLegalElementNames(withoutNulBytes(file));
    const pugi::xml_parse_result result = load(repaired_);
    if (result) return;

    const auto offset = static_cast<std::size_t>(result.offset);
    const bool isCut = repaired_.find('<', offset + 1) == std::string::npos;
    const std::string cause = lowerCase(result.description());
    throw Error(isCut ? ErrorCode::Truncated : ErrorCode::Malformed,
                Diagnostic{.message = (isCut ? "the XML is cut or damaged: " : "the XML is damaged: ") + cause,
                           .position = lines_.positionOf(offset)});
}

OpenedInput XmlInput::readHeader(const InputSettings& settings) {
    OpenedInput opened;
    FileHeader& header = opened.header;
    header.content = contentTypeNamed(readWord());
    readLabel("Version");
    header.version = readVersion(settings.layoutVersion);
    readLabel("Generator");
    opened.generator = attribute_;
    if (hasValue()) noteGenerator(takeToken("the generator"));

    setRunToValue(current_.attribute("domains").value());  // As version 0.1.0 listed them.
    part_ = Part::Text;
    while (hasValue()) header.domains.push_back(readDomain());
    while (text_ == domainMark) {
        header.domains.push_back(readDomain());
        part_ = Part::Text;
    }
    while (peekLabel() == "CustomDomain") {
        readWord();
        header.domains.push_back(readDomain());
    }
    return opened;
}

Position XmlInput::positionOf(pugi::xml_node node) const {
    return lines_.positionOf(static_cast<std::size_t>(std::max<std::ptrdiff_t>(node.offset_debug(), 0)));
}

void XmlInput::omitNode(std::string_view what, pugi::xml_node node) {
    if (!hasOmission()) omit(what, positionOf(node));
}

pugi::xml_node XmlInput::skipToElement(pugi::xml_node node) {
    for (; !node.empty() && node.type() != pugi::node_element; node = node.next_sibling())
        omitNode(node.type() == pugi::node_comment ? "a comment" : "what stands between the elements", node);
    return node;
}

pugi::xml_node XmlInput::firstElementFrom(pugi::xml_node node) {
    while (!node.empty() && node.type() != pugi::node_element) node = node.next_sibling();
    return node;
}

bool XmlInput::holdsObject(pugi::xml_node element) {
    return std::strcmp(firstElementIn(element).name(), "UniqueID") == 0;
}

void XmlInput::enterNextElement() {
    lookedAt_ = current_ = next_;
    depth_ = nextDepth_;
    part_ = Part::Name;
    setRun(wordOfElement(current_.name(), currentName_));

    attribute_ = text_ = "";
    for (pugi::xml_attribute each = current_.first_attribute(); !each.empty(); each = each.next_attribute()) {
        const char* const name = each.name();
        if (std::strcmp(name, "attribute") == 0 && attribute_.empty()) {
            attribute_ = each.value();
        } else if (std::strcmp(name, "text") == 0 && text_.empty()) {
            text_ = each.value();
        } else if (std::strcmp(name, "domains") != 0 || std::strcmp(current_.name(), "Generator") != 0) {
            omitNode("the attribute " + inQuotes(name), current_);
        }
    }

    next_ = skipToElement(current_.first_child());
    ++nextDepth_;
    for (pugi::xml_node finished = current_; next_.empty() && nextDepth_ > 0; finished = finished.parent()) {
        next_ = skipToElement(finished.next_sibling());
        --nextDepth_;
    }
}

void XmlInput::setRunToValue(std::string_view value) {
    // A value lies in our own buffer, and each is decoded once.
    const std::span text(const_cast<char*>(value.data()), value.size());
    setRun(decodeReferences(wasWidened_ ? narrowToLatin1(text) : text, isLatin1_));
}

bool XmlInput::nextPart() {
    if (part_ == Part::Text) return false;
    part_ = part_ == Part::Name ? Part::Attribute : Part::Text;
    setRunToValue(part_ == Part::Attribute ? attribute_ : text_);
    return true;
}

bool XmlInput::nextRun() {
    if (nextPart()) return true;
    if (next_.empty()) return false;
    enterNextElement();
    return true;
}

bool XmlInput::hasValue() {
    while (!skipSpaceInRun()) {
        if (!nextPart()) return false;
    }
    return true;
}

// An element's name is one word, even if OpenSceneGraph put spaces in it.
std::string_view XmlInput::readWord() {
    if (hasValue() || next_.empty()) return TextualInputIterator::readWord();
    enterNextElement();
    return {std::exchange(cursor_, runEnd_), runEnd_};
}

// OpenSceneGraph drops the labels on a data line.
void XmlInput::readLabel(std::string_view label) {
    if (hasValue() && part_ == Part::Text && peekInRun() != label) return;
    TextualInputIterator::readLabel(label);
}

bool XmlInput::atBlockStart() { return part_ == Part::Attribute && (!text_.empty() || isNextWithin(depth_)); }

bool XmlInput::atBlockEnd() {
    if (hasValue()) return false;
    if (!ignoresNesting_) return !isNextWithin(blocks_.back().depth);
    return !atObject() && peekLabel() != "NULL" && peekLabel() != "ClassName";
}

bool XmlInput::atObject() {
    if (hasValue()) return looksLikeClassName(peekInRun()) && holdsObject(current_);
    return looksLikeClassName(wordOfElement(next_.name(), peekedName_)) && holdsObject(next_);
}

std::string_view XmlInput::peekLabel() {
    if (hasValue() || !isNextWithin(ignoresNesting_ ? 0 : blocks_.back().depth)) return {};
    lookedAt_ = next_;
    return wordOfElement(next_.name(), peekedName_);
}

std::string_view XmlInput::peekWord() {
    if (hasValue()) return peekInRun();
    const pugi::xml_node lastElement = lookedAt_;
    const std::string_view word = peekLabel();
    lookedAt_ = lastElement;
    return word;
}

void XmlInput::checkCount(std::size_t count, bool expectsMore) {
    const Block& list = blocks_.back();
    if (ignoresNesting_ || list.element.empty()) return;
    const bool hasPassedEnd = depth_ <= list.depth && current_ != list.element;
    const bool hasElements = isNextWithin(list.depth);
    if (hasPassedEnd || (expectsMore ? !hasElements && !hasValue() : hasElements))
        throw Error(ErrorCode::Malformed, wrongCountAt(positionOf(list.element), count, hasPassedEnd || expectsMore));
    if (!expectsMore && fullList_.endsIn != current_ && hasValue()) fullList_ = {list.element, count, current_};
}

std::optional<Diagnostic> XmlInput::likelyCause() const {
    if (fullList_.endsIn != current_) return std::nullopt;
    return wrongCountAt(positionOf(fullList_.element), fullList_.count, false);
}

// Unknown elements become the lines of tokens that XmlOutput turns into the same elements.
void XmlInput::readUnknown(UnknownContentSink& sink) {
    std::vector<std::size_t> openDepths;
    do {
        const std::size_t depth = nextDepth_;
        if (readUnknownElement(sink)) openDepths.push_back(depth);
        for (; !openDepths.empty() && !isNextWithin(openDepths.back()); openDepths.pop_back()) sink.content("}\n");
    } while (!openDepths.empty());
}

/// A token of unknown content as well-formed XML can hold it.
std::string XmlInput::writableForm(std::string_view token) {
    if (token == "{" || token == "}") failOn("a value", token);
    std::string text;
    const std::string original = normalised(token);
    for (const char c : original) {
        const bool isHeld = static_cast<unsigned char>(c) >= ' ' || c == '\t' || c == '\n' || c == '\r';
        text += isHeld ? std::string(1, c) : printable({&c, 1});
    }
    if (text != original) {
        warn("XML cannot hold the control characters in this unknown content, so they become \\xHH");
        omitNode("a control character", current_);
    }
    return text;
}

/// Returns whether it opened a block for the element's text and children.
bool XmlInput::readUnknownElement(UnknownContentSink& sink) {
    const auto takeValue = [&] {
        const std::string_view token = peekInRun();
        sink.content(" " + writableForm(token));
        cursor_ += token.size();
    };
    const auto requireNoValue = [&] {
        if (hasValue()) failOn("the end of the element", peekInRun());
    };

    const bool isImageRecord =
        peekLabel() == "ClassName" && std::strcmp(firstElementFrom(next_.next_sibling()).name(), "UniqueID") == 0;
    if (isImageRecord ? sink.imageRecord() : atObject() && sink.object()) {
        requireNoValue();
        return false;
    }
    const std::string_view name = readWord();
    const auto breaksToken = [](char c) {
        return c == '"' || c == '{' || c == '}' || static_cast<unsigned char>(c) <= ' ';
    };
    if (name.empty() || std::ranges::any_of(name, breaksToken)) failOn("the name of a field", name);
    sink.content(name);
    while (hasValue() && part_ == Part::Attribute) {
        if (atObject() && sink.object()) {
            requireNoValue();
            return false;
        }
        takeValue();
    }
    const bool hasBlock = hasValue() || isNextWithin(depth_);
    sink.content(hasBlock ? " {\n" : "\n");
    if (!hasValue()) return hasBlock;
    while (hasValue()) takeValue();
    sink.content("\n");
    return hasBlock;
}

std::string XmlInput::readRest() {
    if (hasValue()) failOn("the end of the element", peekInRun());
    RestCollector collector;
    const pugi::xml_node first = next_;
    while (!next_.empty()) readUnknown(collector);
    lookedAt_ = first;
    return std::move(collector.rest);
}

}  // namespace osgserial::osgx
