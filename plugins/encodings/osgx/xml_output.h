#pragma once

#include <osgserial/core/textual_output.h>

#include <string>
#include <vector>

#include "xml_syntax.h"

namespace osgserial::osgx {

/// Maps each line of the text form to XML. A line that starts with a name opens an element, whose `attribute` takes the
/// line's values; a second label opens a child. Any other line is data, and goes in a `text` attribute.
///
/// Readers take elements and attributes as one flat run of tokens. So data always goes to the last element opened, even
/// if that has been closed since, and its start tag stays unfinished until the next element comes.
class XmlOutput final : public TextualOutputIterator {
public:
    /// Writes the header.
    XmlOutput(ByteSink& sink, const FileHeader& header);

    std::string dialect() const override { return std::string(osgx::dialect); }
    bool hasBlindReaders() const override { return true; }
    void writeClassName(std::string_view name) override;
    void writeLabel(std::string_view label) override;
    void openBlock(BlockKind kind) override;
    void closeBlock(BlockKind kind) override;
    void endLine() override;
    std::vector<std::string> finish() override;

private:
    /// How far the last start tag has got.
    enum class Tag { None, Name, InAttribute, InText };

    void beginValue() override;
    void putName(std::string_view name) override;
    std::string_view rowSeparator() override { return " "; }
    void appendEscaped(std::string_view text) override;
    bool holdsControlCharacters() const override { return false; }

    void writeHeaderLine(std::string_view name, std::string_view values);
    void openElement(std::string_view name);
    void finishTags();

    std::vector<std::string> openElements_;
    std::size_t closedElements_ = 0;  ///< The last so many of those have ended, but their tags are not yet written.
    Tag tag_ = Tag::None;
    std::size_t elementsOfLine_ = 0;
    bool isDataLine_ = false;
    std::vector<std::size_t> elementsOfBlocks_;
    bool isUtf8_ = true;
};

}  // namespace osgserial::osgx
