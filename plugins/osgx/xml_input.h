#pragma once

#include <osgserial/core/encoding.h>
#include <osgserial/core/line_counter.h>
#include <osgserial/core/textual_input.h>

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "osgx/xml_syntax.h"

namespace osgserial::osgx {

/// Flattens the tree into tokens: for each element its name, those of `attribute`, those of `text`, then its children.
/// The nesting only says where a block ends.
class XmlInput final : public TextualInputIterator {
public:
    static OpenedInput open(std::string_view file, const InputSettings& settings);

    XmlInput(std::string_view file, const InputSettings& settings);

    std::string dialect() const override { return std::string(osgx::dialect); }
    Position position() const override;
    std::size_t roomFor(NumberType /*type*/) const override { return buffer_.size() / 2; }

    std::string_view readWord() override;
    void readLabel(std::string_view label) override;
    void openBlock(BlockKind /*kind*/) override { blockDepths_.push_back(depth_); }
    void closeBlock(BlockKind /*kind*/) override { blockDepths_.pop_back(); }

    bool atBlockStart() override { return false; }
    bool atBlockEnd() override;
    bool atObject() override;
    bool atString() override { return hasValue() && *cursor_ == '"'; }
    std::string_view peekLabel() override;
    std::string_view peekInnerLabel() override { return firstElementIn(next_).name(); }

    bool canSkip() const override { return !ignoresNesting_; }
    void readUnknown(UnknownContentSink& sink) override;
    bool atWord(std::string_view word) override { return peekLabel() == word; }
    std::string readRest() override;

private:
    /// The part of the current element that the run lies in.
    enum class Part { Name, Attribute, Text };

    static pugi::xml_node firstElementFrom(pugi::xml_node node);
    static pugi::xml_node firstElementIn(pugi::xml_node parent) { return firstElementFrom(parent.first_child()); }
    static bool holdsObject(pugi::xml_node element);

    void parse(std::string_view file);
    FileHeader readHeader(const InputSettings& settings);
    bool nextRun() override;
    bool nextPart();
    void enterNextElement();
    void setRunToAttribute(const char* name);
    /// Whether the current element has tokens left.
    bool hasValue();
    bool isNextWithin(std::size_t depth) const { return !next_.empty() && nextDepth_ > depth; }
    std::string writableForm(std::string_view token) const;
    bool readUnknownElement(UnknownContentSink& sink);

    std::string repaired_;
    std::string buffer_;  ///< The parser works on this copy in place.
    pugi::xml_document document_;
    LineCounter lines_;
    bool isLatin1_ = false;
    bool wasWidened_ = false;  ///< We wrote Latin-1, and another tool has saved that as Unicode.
    bool ignoresNesting_;

    pugi::xml_node current_;
    pugi::xml_node next_;
    pugi::xml_node lookedAt_;  ///< Where messages point: the element last read or peeked at.
    std::size_t depth_ = 0;
    std::size_t nextDepth_ = 0;
    Part part_ = Part::Text;
    std::vector<std::size_t> blockDepths_{0};
    std::string currentName_;
    std::string peekedName_;
};

}  // namespace osgserial::osgx
