#include "osgb.h"

#include <osgserial/core/encoding.h>
#include <osgserial/core/registry.h>

#include <limits>

#include "binary_input.h"
#include "binary_output.h"

namespace osgserial {
namespace osgb {
namespace {

bool startsWithMagic(ByteView file, bool bigEndian) {
    const auto half = [&](std::size_t i) { return load<std::uint32_t>(&file[4 * i], Spelling::swaps(bigEndian)); };
    return file.size() >= sizeof magic && half(0) == magic[0] && half(1) == magic[1];
}

/// Leaves the input before the payload, and a schema empty.
OpenedInput parseHeader(BinaryInput& in) {
    FileHeader header;
    in.read<std::uint64_t>();
    const auto content = in.read<std::uint32_t>();
    if (content < 1 || content > 3)
        in.fail(ErrorCode::Malformed, "content type " + std::to_string(content) + " does not exist");
    header.content = static_cast<ContentType>(content);
    header.version = in.read<std::int32_t>();

    const auto attributes = in.read<std::uint32_t>();
    header.binary.blockSizes = (attributes & hasBlockSizes) != 0;
    if ((attributes & hasSchema) != 0) header.binary.schema.emplace();
    for (auto count = (attributes & hasDomains) != 0 ? in.read<std::uint32_t>() : 0; count > 0; --count) {
        header.domains.push_back({std::string(in.readString()), in.read<std::int32_t>()});
    }
    if (const std::string_view name = in.readString(); name != uncompressed) header.binary.compressor = name;
    return {.header = std::move(header), .iterator = nullptr, .promisesAnnex = (attributes & hasAnnex) != 0};
}

void inflate(BinaryInput& in, const FileHeader& header, const InputSettings& settings) {
    try {
        if (header.binary.compressor.empty()) return;
        const CompressorChain chain(settings.registry, header.binary.compressor);
        in.continueIn(chain.decompress(in.remaining(), {header.binary.bigEndian, settings.limits}));
    } catch (const Error& error) {
        in.fail(error.code(), error.diagnostic().message);
    }
}

class BinaryEncoding final : public Encoding {
public:
    std::string_view name() const override { return "osgb"; }
    std::string_view description() const override { return "OpenSceneGraph binary"; }
    std::span<const std::string_view> extensions() const override {
        static constexpr std::string_view all[] = {"osgb", "osg2"};
        return all;
    }
    bool isBinary() const override { return true; }
    bool recognises(ByteView file) const override {
        return startsWithMagic(file, false) || startsWithMagic(file, true);
    }

    FileHeader readHeader(ByteView file, const InputSettings& /*settings*/) const override {
        BinaryInput in(file, Spelling::swaps(startsWithMagic(file, true)));
        return parseHeader(in).header;
    }

    std::optional<Bytes> withPlainPayload(ByteView file, const InputSettings& settings) const override {
        const bool bigEndian = startsWithMagic(file, true);
        BinaryInput in(file, Spelling::swaps(bigEndian));
        FileHeader header = parseHeader(in).header;
        if (header.binary.compressor.empty()) return std::nullopt;
        header.binary.bigEndian = bigEndian;

        // The header ends with the compressor's name, after its length.
        auto length = static_cast<std::uint32_t>(uncompressed.size());
        if (Spelling::swaps(bigEndian)) swapBytes(&length, sizeof length, 1);
        MemorySink plain;
        plain.append(file.first(in.offset() - header.binary.compressor.size() - sizeof length));
        plain.append({reinterpret_cast<const std::uint8_t*>(&length), sizeof length});
        plain.append(asBytes(uncompressed));
        inflate(in, header, settings);
        plain.append(in.remaining());
        return std::move(plain.bytes);
    }

    OpenedInput openInput(ByteView file, const InputSettings& settings) const override {
        const bool bigEndian = startsWithMagic(file, true);
        auto in = std::make_unique<BinaryInput>(file, Spelling::swaps(bigEndian));
        OpenedInput opened = parseHeader(*in);
        FileHeader& header = opened.header;
        header.binary.bigEndian = bigEndian;
        if (settings.layoutVersion)
            header.binary.statedVersion = std::exchange(header.version, *settings.layoutVersion);
        in->setSpelling(Spelling::of(header));
        inflate(*in, header, settings);
        if (header.binary.schema) header.binary.schema = in->readString();
        opened.iterator = std::move(in);
        return opened;
    }

    std::unique_ptr<OutputIterator> openOutput(ByteSink& sink, const FileHeader& header,
                                               const Registry& registry) const override {
        return std::make_unique<BinaryOutput>(sink, header, registry);
    }
};

/// A count of bytes, then the payload as it is.
class NullCompressor final : public Compressor {
public:
    std::string_view name() const override { return "null"; }
    std::string_view description() const override { return "stores the payload as it is, after its size"; }

    void compress(ByteView payload, ByteSink& sink, const Settings& settings) const override {
        if (payload.size() > std::numeric_limits<std::int32_t>::max()) {
            throw Error(ErrorCode::Unsupported, "the null compressor cannot hold 2 GiB or more");
        }
        auto size = static_cast<std::uint32_t>(payload.size());
        if (Spelling::swaps(settings.bigEndian)) swapBytes(&size, sizeof size, 1);
        sink.append({reinterpret_cast<const std::uint8_t*>(&size), sizeof size});
        sink.append(payload);
    }

    Bytes decompress(ByteView packed, const Settings& settings) const override {
        constexpr std::size_t sizeBytes = sizeof(std::uint32_t);
        if (packed.size() < sizeBytes ||
            load<std::uint32_t>(packed.data(), Spelling::swaps(settings.bigEndian)) > packed.size() - sizeBytes) {
            throw Error(ErrorCode::Truncated, "the file is cut: its payload is shorter than it says");
        }
        return {packed.begin() + sizeBytes, packed.end()};
    }
};

}  // namespace
}  // namespace osgb

void addBinaryEncoding(Registry& registry) {
    registry.add(std::make_shared<osgb::BinaryEncoding>());
    registry.add(std::make_shared<osgb::NullCompressor>());
}

}  // namespace osgserial
