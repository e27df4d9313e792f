#pragma once

#include <osgserial/core/encoding.h>
#include <osgserial/core/line_counter.h>
#include <osgserial/core/textual_input.h>

#include <pugixml.hpp>
#include <string>
#include <vector>

#include "xml_syntax.h"

namespace osgserial::osgx {

/// Flattens the tree into tokens: for each element its name, those of `attribute`, those of `text`, then its children.
/// The nesting only says where a block ends.
class XmlInput final : public TextualInputIterator {
public:
    static OpenedInput open(std::string_view file, const InputSettings& settings);

    XmlInput(std::string_view file, const InputSettings& settings);

    std::string dialect() const override { return std::string(osgx::dialect); }
    Position position() const override { return positionOf(lookedAt_); }
    std::size_t roomFor(NumberType /*type*/) const override { return buffer_.size() / 2; }

    std::string_view readWord() override;
    void readLabel(std::string_view label) override;
    void openBlock(BlockKind /*kind*/) override {
        blocks_.push_back({depth_, part_ == Part::Attribute ? current_ : pugi::xml_node()});
    }
    void closeBlock(BlockKind /*kind*/) override { blocks_.pop_back(); }

    bool atBlockStart() override;
    bool atBlockEnd() override;
    bool atObject() override;
    bool atString() override { return hasValue() && *cursor_ == '"'; }
    std::string_view peekLabel() override;
    std::string_view peekInnerLabel() override { return firstElementIn(next_).name(); }
    std::string_view peekWord() override;
    void checkCount(std::size_t count, bool expectsMore) override;
    std::optional<Diagnostic> likelyCause() const override;

    bool canSkip() const override { return !ignoresNesting_; }
    void readUnknown(UnknownContentSink& sink) override;
    bool atWord(std::string_view word) override { return peekLabel() == word; }
    std::string readRest() override;

private:
    /// The part of the current element that the run lies in.
    enum class Part { Name, Attribute, Text };

    struct Block {
        std::size_t depth = 0;
        pugi::xml_node element = {};  ///< Empty unless the block ends where that element does.
    };

    /// A list after whose last entry the element had values left. They may belong to what follows the list.
    struct FullList {
        pugi::xml_node element;
        std::size_t count = 0;
        pugi::xml_node endsIn;
    };

    static pugi::xml_node firstElementFrom(pugi::xml_node node);
    static pugi::xml_node firstElementIn(pugi::xml_node parent) { return firstElementFrom(parent.first_child()); }
    static bool holdsObject(pugi::xml_node element);

    void parse(std::string_view file);
    OpenedInput readHeader(const InputSettings& settings);
    bool nextRun() override;
    bool nextPart();
    void enterNextElement();
    /// As firstElementFrom(), noting what it passes over.
    pugi::xml_node skipToElement(pugi::xml_node node);
    void omitNode(std::string_view what, pugi::xml_node node);
    void setRunToValue(std::string_view value);
    Position positionOf(pugi::xml_node node) const;
    /// Whether the current element has tokens left.
    bool hasValue();
    bool isNextWithin(std::size_t depth) const { return !next_.empty() && nextDepth_ > depth; }
    std::string writableForm(std::string_view token);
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
    std::string_view attribute_;  ///< Of the current element.
    std::string_view text_;
    std::vector<Block> blocks_{Block{}};
    FullList fullList_;
    std::string currentName_;
    std::string peekedName_;
};

}  // namespace osgserial::osgx
