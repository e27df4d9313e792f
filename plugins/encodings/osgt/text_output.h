#pragma once

#include <osgserial/core/branching.h>
#include <osgserial/core/textual_output.h>

#include "text_format.h"

namespace osgserial::osgt {

class TextOutput final : public TextualOutputIterator, public BranchingOutput {
public:
    /// Writes the header.
    TextOutput(ByteSink& sink, const FileHeader& header);
    /// Writes none.
    TextOutput(ByteSink& sink, std::size_t indent) : TextualOutputIterator(sink), indent_(indent) {}

    std::string dialect() const override { return std::string(osgt::dialect); }
    void writeLabel(std::string_view label) override { putName(label); }
    void openBlock(BlockKind kind) override;
    void closeBlock(BlockKind kind) override;
    void endLine() override;
    void writeRest(std::string_view rest) override { out_.append(rest); }
    void promiseAnnex() override { out_.overwrite(annexMarkOffset_, annexMark); }

    std::uint64_t offset() const override { return out_.size(); }
    std::unique_ptr<OutputIterator> branch(ByteSink& sink) const override {
        return std::make_unique<TextOutput>(sink, indent_);
    }
    void splice(ByteView objects) override { out_.append(asText(objects)); }

private:
    void beginValue() override;
    void putName(std::string_view name) override;
    std::string_view rowSeparator() override;
    void appendEscaped(std::string_view text) override { out_.append(text); }
    bool holdsControlCharacters() const override { return true; }

    std::size_t indent_ = 0;
    std::string lineBreak_ = "\n";  ///< And spaces, for the deepest rows so far.
    bool isLineOpen_ = false;
    std::uint64_t annexMarkOffset_ = 0;
};

}  // namespace osgserial::osgt
