#pragma once

#include <osgserial/core/branching.h>
#include <osgserial/core/encoding.h>
#include <osgserial/core/line_counter.h>
#include <osgserial/core/textual_input.h>

#include <array>
#include <vector>

#include "text_format.h"

namespace osgserial::osgt {

class TextInput final : public TextualInputIterator, public BranchingInput {
public:
    static OpenedInput open(std::string_view file, const InputSettings& settings);

    TextInput(std::string_view file, const InputSettings& settings);

    std::string dialect() const override { return std::string(osgt::dialect); }
    Position position() const override {
        return lines_.positionOf(static_cast<std::size_t>(tokenStart_ - file_.data()));
    }
    std::size_t roomFor(NumberType /*type*/) const override { return static_cast<std::size_t>(runEnd_ - cursor_) / 2; }

    void openBlock(BlockKind kind) override;
    void closeBlock(BlockKind kind) override;
    bool atBlockStart() override { return peekInRun() == "{"; }
    bool atBlockEnd() override { return peekInRun() == "}"; }
    bool atObject() override;
    std::string_view peekLabel() override;
    std::string_view peekInnerLabel() override;
    std::string_view peekWord() override;
    void checkCount(std::size_t count, bool expectsMore) override;
    std::optional<Diagnostic> likelyCause() const override { return shortList_; }

    bool canSkip() const override { return true; }
    void readUnknown(UnknownContentSink& sink) override;
    bool atWord(std::string_view word) override { return peekInRun() == word; }
    std::string readRest() override;

    std::uint64_t offset() override;
    void moveTo(std::uint64_t offset) override { cursor_ = tokenStart_ = file_.data() + offset; }
    std::optional<std::uint64_t> guessLaterObject(std::uint64_t start, std::uint64_t distance) const override;
    std::unique_ptr<InputIterator> branch() const override;

private:
    bool nextRun() override { return false; }
    std::array<std::string_view, 3> peekThree();
    bool startsLine(std::string_view token) const;

    std::string_view file_;
    LineCounter lines_;
    std::vector<std::size_t> blockStarts_;
    std::optional<Diagnostic> shortList_;
};

}  // namespace osgserial::osgt
