#include "binary_output.h"

#include <limits>

namespace osgserial::osgb {
namespace {

std::uint32_t checkedSize(std::uint64_t size) {
    if (size > std::numeric_limits<std::uint32_t>::max()) {
        throw Error(ErrorCode::Unsupported,
                    "this file version cannot hold a part of " + std::to_string(size) + " bytes");
    }
    return static_cast<std::uint32_t>(size);
}

std::optional<CompressorChain> compressorsOf(const FileHeader& header, const Registry& registry) {
    if (header.binary.compressor.empty()) return std::nullopt;
    return CompressorChain(registry, header.binary.compressor);
}

}  // namespace

BinaryOutput::BinaryOutput(ByteSink& sink, const FileHeader& header, const Registry& registry)
    : spelling_(Spelling::of(header)),
      sink_(sink),
      compressors_(compressorsOf(header, registry)),
      compressorSettings_{.bigEndian = header.binary.bigEndian, .level = header.binary.level},
      out_(compressors_ ? uncompressed_ : sink) {
    writeHeader(header);
    headerSize_ = out_.size();
    if (header.binary.schema) writeString(*header.binary.schema);
}

void BinaryOutput::writeHeader(const FileHeader& header) {
    for (const std::uint32_t half : magic) write(half);
    write(static_cast<std::uint32_t>(header.content));
    write(header.binary.statedVersion.value_or(header.version));
    attributesOffset_ = out_.size();
    attributes_ = (header.domains.empty() ? 0 : hasDomains) | (header.binary.schema ? hasSchema : 0) |
                  (header.hasBlockSizes() ? hasBlockSizes : 0);
    write(attributes_);
    if (!header.domains.empty()) write(checkedSize(header.domains.size()));
    for (const Domain& domain : header.domains) {
        writeString(domain.name);
        write(domain.version);
    }
    writeString(compressors_ ? std::string_view(header.binary.compressor) : uncompressed);
}

void BinaryOutput::writeNumbers(NumberType type, const void* numbers, std::size_t count, std::size_t /*perLine*/) {
    const std::size_t size = sizeOf(type);
    const auto* bytes = static_cast<const char*>(numbers);
    // Most calls are for one count or ID, and a constant size is copied inline.
    if (!spelling_.swapsBytes) return size * count == 4 ? out_.append({bytes, 4}) : out_.append({bytes, size * count});
    for (std::size_t i = 0; i < count; ++i) {
        out_.commit(std::reverse_copy(bytes + i * size, bytes + (i + 1) * size, out_.reserve(size)));
    }
}

void BinaryOutput::writeHex(NumberType type, std::uint32_t value) {
    if (sizeOf(type) == 1) return write(static_cast<std::uint8_t>(value));
    if (sizeOf(type) == 2) return write(static_cast<std::uint16_t>(value));
    write(value);
}

void BinaryOutput::writeString(std::string_view text) {
    write(checkedSize(text.size()));
    out_.append(text);
}

void BinaryOutput::openBlock(BlockKind kind) {
    if (kind == BlockKind::TextOnly || spelling_.blockSizeBytes == 0) return;
    blockStarts_.push_back(out_.size());
    out_.appendSpaces(spelling_.blockSizeBytes);  // Until the size is known.
}

void BinaryOutput::closeBlock(BlockKind kind) {
    if (kind == BlockKind::TextOnly || spelling_.blockSizeBytes == 0) return;
    const std::uint64_t start = blockStarts_.back();
    blockStarts_.pop_back();
    std::uint64_t size = out_.size() - start;
    if (spelling_.blockSizeBytes == sizeof size) return out_.overwrite(start, inFileOrder(size));
    std::uint32_t shortSize = checkedSize(size);
    out_.overwrite(start, inFileOrder(shortSize));
}

void BinaryOutput::promiseAnnex() {
    std::uint32_t attributes = attributes_ | hasAnnex;
    out_.overwrite(attributesOffset_, inFileOrder(attributes));
}

std::vector<std::string> BinaryOutput::finish() {
    out_.flush();
    if (compressors_) {
        const ByteView file = uncompressed_.bytes;
        sink_.append(file.first(headerSize_));
        compressors_->compress(file.subspan(headerSize_), sink_, compressorSettings_);
    }
    return {};
}

}  // namespace osgserial::osgb
