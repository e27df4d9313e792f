#include "text_output.h"

#include <algorithm>
#include <utility>

namespace osgserial::osgt {
namespace {

constexpr std::size_t indentStep = 2;

}  // namespace

TextOutput::TextOutput(ByteSink& sink, const FileHeader& header) : TextualOutputIterator(sink) {
    out_.append(std::string(firstToken) + " " + std::string(nameOf(header.content)) + "\n#Version " +
                std::to_string(header.version) + "\n#Generator osgserial " + std::string(libraryVersion()));
    annexMarkOffset_ = out_.size();
    out_.appendSpaces(annexMark.size());
    for (const Domain& domain : header.domains) {
        out_.append("\n#CustomDomain " + spellWord(domain.name) + " " + std::to_string(domain.version));
    }
    out_.append("\n\n");
}

void TextOutput::beginValue() { out_.appendSpaces(std::exchange(isLineOpen_, true) ? 1 : indent_); }

void TextOutput::putName(std::string_view name) {
    beginValue();
    out_.append(name);
}

std::string_view TextOutput::rowSeparator() {
    const std::size_t length = 1 + std::min(indent_, longestRowSeparator - 1);
    if (lineBreak_.size() < length) lineBreak_.resize(length, ' ');
    return std::string_view(lineBreak_).substr(0, length);
}

void TextOutput::openBlock(BlockKind /*kind*/) {
    putName("{");
    endLine();
    indent_ += indentStep;
}

void TextOutput::closeBlock(BlockKind /*kind*/) {
    endLine();
    indent_ -= std::min(indent_, indentStep);
    putName("}");
    endLine();
}

void TextOutput::endLine() {
    if (std::exchange(isLineOpen_, false)) out_.append('\n');
}

}  // namespace osgserial::osgt
