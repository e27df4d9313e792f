#pragma once

#include <osgserial/core/branching.h>

#include <vector>

#include "binary_format.h"

namespace osgserial::osgb {

class BinaryInput final : public InputIterator, public BranchingInput {
public:
    /// Starts at the beginning of the file, to read its header.
    BinaryInput(ByteView file, bool swapsBytes);

    void setSpelling(Spelling spelling) { spelling_ = std::move(spelling); }
    ByteView remaining() const { return {cursor_, end_}; }
    /// Goes on in the inflated payload.
    void continueIn(Bytes payload);

    bool isBinary() const override { return true; }
    std::string dialect() const override { return spelling_.dialect; }
    Position position() const override;
    std::size_t roomFor(NumberType type) const override { return remaining().size() / sizeOf(type); }

    bool readBool() override { return *take(1) != 0; }
    void readNumbers(NumberType type, void* numbers, std::size_t count) override;
    std::uint32_t readHex(NumberType type) override;
    std::int32_t readEnum(NameTable /*names*/) override { return read<std::int32_t>(); }
    std::uint32_t readFlags(NameTable /*names*/) override { return read<std::uint32_t>(); }
    std::string_view readWord() override { return readString(); }
    std::string_view readString() override;
    void readBlob(Bytes& bytes) override;
    void readLabel(std::string_view /*label*/) override {}
    void openBlock(BlockKind kind) override;
    void closeBlock(BlockKind kind) override;

    bool atBlockStart() override { return false; }
    bool atBlockEnd() override {
        return !blocks_.empty() && (cursor_ == blocks_.back().end || cursor_ >= blocks_.back().objectEnd);
    }
    bool atObject() override { return !classNameAt(cursor_, end_).empty(); }
    bool atString() override { return false; }
    std::string_view peekLabel() override { return {}; }
    std::string_view peekInnerLabel() override { return {}; }

    bool canSkip() const override { return spelling_.blockSizeBytes != 0; }
    void readUnknown(UnknownContentSink& sink) override;
    bool atWord(std::string_view word) override { return classNameAt(cursor_, end_) == word; }
    std::string readRest() override { return std::string(asText({std::exchange(cursor_, end_), end_})); }

    std::uint64_t offset() override { return static_cast<std::uint64_t>(cursor_ - begin_); }
    void moveTo(std::uint64_t offset) override { cursor_ = begin_ + offset; }
    std::optional<std::uint64_t> guessLaterObject(std::uint64_t start, std::uint64_t distance) const override;
    std::unique_ptr<InputIterator> branch() const override;

    template <class T>
    T read() {
        return load<T>(take(sizeof(T)), spelling_.swapsBytes);
    }

private:
    /// Only an object's size is sure. A program that has kept a record as unknown content cannot correct the sizes of
    /// the lists inside when their objects grow.
    struct Block {
        const std::uint8_t* end;
        const std::uint8_t* objectEnd;
    };

    const std::uint8_t* take(std::size_t count) {
        if (count > remaining().size()) failTruncated(count);
        return std::exchange(cursor_, cursor_ + count);
    }

    [[noreturn]] void failTruncated(std::uint64_t wanted) const;
    std::uint64_t blockSizeAt(const std::uint8_t* at) const;
    std::string_view classNameAt(const std::uint8_t* at, const std::uint8_t* limit) const;
    bool blockFitsAt(const std::uint8_t* at, const std::uint8_t* limit) const;

    Spelling spelling_;
    Bytes inflated_;
    Position::Unit unit_ = Position::Unit::Byte;
    const std::uint8_t* begin_;
    const std::uint8_t* cursor_;
    const std::uint8_t* end_;
    std::vector<Block> blocks_;
};

}  // namespace osgserial::osgb
