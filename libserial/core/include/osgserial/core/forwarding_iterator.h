#pragma once

// The bases of an iterator that wraps another. Every call is handed on, so it overrides only those that it changes.
//
// Unknown content is bytes that pass by such changes. So an iterator that changes how an item is spelled gives itself a
// `spelling`, any word of its own, which keeps those bytes out of the files of the wrapped encoding. One that only
// watches or checks passes an empty one.

#include <osgserial/core/iterator.h>

#include <memory>

#pragma GCC visibility push(default)
namespace osgserial {

class ForwardingInputIterator : public InputIterator {
public:
    ForwardingInputIterator(std::unique_ptr<InputIterator> inner, std::string_view spelling)
        : inner_(std::move(inner)), prefix_(spelling.empty() ? "" : std::string(spelling) + " ") {}

    bool isBinary() const override { return inner_->isBinary(); }
    std::string dialect() const override { return prefix_ + inner_->dialect(); }
    Position position() const override { return inner_->position(); }
    std::size_t roomFor(NumberType type) const override { return inner_->roomFor(type); }

    bool readBool() override { return inner_->readBool(); }
    void readNumbers(NumberType type, void* numbers, std::size_t count) override {
        inner_->readNumbers(type, numbers, count);
    }
    std::uint32_t readHex(NumberType type) override { return inner_->readHex(type); }
    std::int32_t readEnum(NameTable names) override { return inner_->readEnum(names); }
    std::uint32_t readFlags(NameTable names) override { return inner_->readFlags(names); }
    std::string_view readWord() override { return inner_->readWord(); }
    std::string_view readString() override { return inner_->readString(); }
    void readBlob(Bytes& bytes) override { inner_->readBlob(bytes); }
    void readLabel(std::string_view label) override { inner_->readLabel(label); }
    void openBlock(BlockKind kind) override { inner_->openBlock(kind); }
    void closeBlock(BlockKind kind) override { inner_->closeBlock(kind); }

    bool atBlockStart() override { return inner_->atBlockStart(); }
    bool atBlockEnd() override { return inner_->atBlockEnd(); }
    bool atObject() override { return inner_->atObject(); }
    bool atString() override { return inner_->atString(); }
    std::string_view peekLabel() override { return inner_->peekLabel(); }
    std::string_view peekInnerLabel() override { return inner_->peekInnerLabel(); }
    std::string_view peekWord() override { return inner_->peekWord(); }

    void checkCount(std::size_t count, bool expectsMore) override { inner_->checkCount(count, expectsMore); }
    std::optional<Diagnostic> likelyCause() const override { return inner_->likelyCause(); }
    std::optional<Diagnostic> omission() const override { return inner_->omission(); }

    bool canSkip() const override { return inner_->canSkip(); }
    void readUnknown(UnknownContentSink& sink) override { inner_->readUnknown(sink); }
    bool atWord(std::string_view word) override { return inner_->atWord(word); }
    std::string readRest() override { return inner_->readRest(); }

protected:
    InputIterator& inner() const { return *inner_; }

private:
    std::unique_ptr<InputIterator> inner_;
    std::string prefix_;
};

class ForwardingOutputIterator : public OutputIterator {
public:
    ForwardingOutputIterator(std::unique_ptr<OutputIterator> inner, std::string_view spelling)
        : inner_(std::move(inner)), prefix_(spelling.empty() ? "" : std::string(spelling) + " ") {}

    bool isBinary() const override { return inner_->isBinary(); }
    std::string dialect() const override { return prefix_ + inner_->dialect(); }
    bool marksBlockEnds() const override { return inner_->marksBlockEnds(); }
    bool hasBlindReaders() const override { return inner_->hasBlindReaders(); }
    void allowThreads(unsigned threads) override { inner_->allowThreads(threads); }

    void writeBool(bool value) override { inner_->writeBool(value); }
    void writeNumbers(NumberType type, const void* numbers, std::size_t count, std::size_t perLine) override {
        inner_->writeNumbers(type, numbers, count, perLine);
    }
    void writeHex(NumberType type, std::uint32_t value) override { inner_->writeHex(type, value); }
    void writeEnum(std::int32_t value, NameTable names) override { inner_->writeEnum(value, names); }
    void writeFlags(std::uint32_t value, NameTable names) override { inner_->writeFlags(value, names); }
    void writeWord(std::string_view word) override { inner_->writeWord(word); }
    /// It is read by readWord(), so a change to writeWord() belongs here too.
    void writeClassName(std::string_view name) override { inner_->writeClassName(name); }
    void writeString(std::string_view text) override { inner_->writeString(text); }
    void writeBlob(ByteView bytes) override { inner_->writeBlob(bytes); }
    void writeLabel(std::string_view label) override { inner_->writeLabel(label); }
    void openBlock(BlockKind kind) override { inner_->openBlock(kind); }
    void closeBlock(BlockKind kind) override { inner_->closeBlock(kind); }
    void endLine() override { inner_->endLine(); }

    void writeUnknown(std::string_view content) override { inner_->writeUnknown(content); }
    void writeRest(std::string_view rest) override { inner_->writeRest(rest); }
    void promiseAnnex() override { inner_->promiseAnnex(); }
    std::vector<std::string> finish() override { return inner_->finish(); }

protected:
    OutputIterator& inner() const { return *inner_; }

private:
    std::unique_ptr<OutputIterator> inner_;
    std::string prefix_;
};

}  // namespace osgserial
#pragma GCC visibility pop
