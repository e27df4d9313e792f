#pragma once

#include <osgserial/core/branching.h>
#include <osgserial/core/compressor.h>
#include <osgserial/core/iterator.h>
#include <osgserial/core/output_buffer.h>

#include <vector>

#include "binary_format.h"

namespace osgserial::osgb {

class BinaryOutput final : public OutputIterator, public BranchingOutput {
public:
    /// Writes the header.
    BinaryOutput(ByteSink& sink, const FileHeader& header, const Registry& registry);
    /// Writes none.
    BinaryOutput(ByteSink& sink, Spelling spelling) : spelling_(std::move(spelling)), sink_(sink), out_(sink) {}

    bool isBinary() const override { return true; }
    std::string dialect() const override { return spelling_.dialect; }

    bool marksBlockEnds() const override { return spelling_.blockSizeBytes != 0; }

    void allowThreads(unsigned threads) override { out_.allowThreads(threads); }

    void writeBool(bool value) override { out_.append(value ? '\1' : '\0'); }
    void writeNumbers(NumberType type, const void* numbers, std::size_t count, std::size_t perLine) override;
    void writeHex(NumberType type, std::uint32_t value) override;
    void writeEnum(std::int32_t value, NameTable /*names*/) override { write(value); }
    void writeFlags(std::uint32_t value, NameTable /*names*/) override { write(value); }
    void writeWord(std::string_view word) override { writeString(word); }
    void writeString(std::string_view text) override;
    void writeBlob(ByteView bytes) override { writeString(asText(bytes)); }
    void writeLabel(std::string_view /*label*/) override {}
    void openBlock(BlockKind kind) override;
    void closeBlock(BlockKind kind) override;
    void endLine() override {}

    void writeUnknown(std::string_view content) override { out_.append(content); }
    void writeRest(std::string_view rest) override { out_.append(rest); }
    void promiseAnnex() override;
    std::vector<std::string> finish() override;

    std::uint64_t offset() const override { return out_.size(); }
    std::unique_ptr<OutputIterator> branch(ByteSink& sink) const override {
        return std::make_unique<BinaryOutput>(sink, spelling_);
    }
    void splice(ByteView objects) override { out_.append(asText(objects)); }

private:
    /// The value's bytes in the file's order. They lie in `value`.
    template <class T>
    std::string_view inFileOrder(T& value) const {
        if (spelling_.swapsBytes) swapBytes(&value, sizeof value, 1);
        return {reinterpret_cast<const char*>(&value), sizeof value};
    }

    template <class T>
    void write(T value) {
        out_.append(inFileOrder(value));
    }

    void writeHeader(const FileHeader& header);

    Spelling spelling_;
    ByteSink& sink_;
    std::optional<CompressorChain> compressors_;
    Compressor::Settings compressorSettings_;
    MemorySink uncompressed_;  ///< The whole file, if its payload is still to be compressed.
    OutputBuffer out_;
    std::size_t headerSize_ = 0;
    std::uint64_t attributesOffset_ = 0;
    std::uint32_t attributes_ = 0;
    std::vector<std::uint64_t> blockStarts_;
};

}  // namespace osgserial::osgb
