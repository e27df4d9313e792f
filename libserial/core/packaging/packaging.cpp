#include "packaging.h"

#include <osgserial/core/file_names.h>
#include <osgserial/core/format.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/sources.h>

#include <algorithm>

namespace osgserial {
namespace {

/// Starts a file whose compressors cannot be told from their output. Their names and a line end follow.
constexpr std::string_view packedMagic = "osgserial packed ";
constexpr std::string_view packedVersion = "1 ";

/// The chain that a whole file was compressed with; empty if none. Leaves `file` at the compressed data.
std::string takeCompressorNames(const Registry& registry, ByteView& file) {
    for (const auto& compressor : registry.compressors()) {
        if (compressor->recognises(file)) return std::string(compressor->name());
    }
    if (!asText(file).starts_with(packedMagic)) return {};

    const std::size_t lineEnd = asText(file).find('\n');
    if (lineEnd == std::string_view::npos) throw Error(ErrorCode::Truncated, "the file is cut within its first line");
    const std::string_view rest = asText(file).substr(packedMagic.size(), lineEnd - packedMagic.size());
    if (!rest.starts_with(packedVersion) || rest == packedVersion) {
        throw Error(ErrorCode::Unsupported,
                    "the file is packed in a way that needs a newer osgserial: " + inQuotes(rest));
    }
    file = file.subspan(lineEnd + 1);
    return std::string(rest.substr(packedVersion.size()));
}

}  // namespace

void boundInflation(Limits& limits, std::size_t fileSize) {
    constexpr std::uint64_t harmlessBytes = std::uint64_t{256} << 20;
    if (limits.maxInflationRatio == 0) return;
    const std::uint64_t plausible = std::max(harmlessBytes, std::uint64_t{limits.maxInflationRatio} * fileSize);
    limits.maxInflatedBytes = std::min(limits.maxInflatedBytes, plausible);
}

// A signature comes before a guess: an .osgb can have just the size that an STL file would.
const Format* formatOfContent(const Registry& registry, ByteView file) {
    const auto& formats = registry.formats();
    for (const bool bySignature : {true, false}) {
        const auto found = std::find_if(formats.rbegin(), formats.rend(), [&](const auto& format) {
            return traitsOf(*format).hasSignature == bySignature && format->recognises(file);
        });
        if (found != formats.rend()) return found->get();
    }
    return nullptr;
}

bool isCompressedWhole(const Registry& registry, ByteView file) { return !takeCompressorNames(registry, file).empty(); }

void compressWhole(const Registry& registry, ByteView file, const std::string& names, const WriteOptions& options,
                   ByteSink& sink) {
    const CompressorChain chain(registry, names);
    if (chain.links().size() > 1 || chain.links()[0]->fileExtension().empty()) {
        sink.append(asBytes(std::string(packedMagic) + std::string(packedVersion) + names + "\n"));
    }
    chain.compress(file, sink, {.level = options.level});
}

ByteView unpack(const Registry& registry, ByteView file, const ReadOptions& options, Packaging& packaging,
                Bytes& storage) {
    const auto inflate = [&] {
        const std::string names = takeCompressorNames(registry, file);
        if (names.empty()) return;
        packaging.compressor = names;
        storage = CompressorChain(registry, names).decompress(file, {.limits = options.limits});
        file = storage;
    };
    inflate();
    if (!isEncrypted(file)) return file;

    // We compress first, but someone may have compressed the encrypted file again.
    packaging.isEncrypted = true;
    file = options.sources->decrypt(file, {}, storage);
    inflate();
    return file;
}

const Compressor* compressorForExtension(const Registry& registry, const std::filesystem::path& path) {
    const std::string extension = extensionOf(path.filename().string());
    for (const auto& compressor : registry.compressors()) {
        if (!extension.empty() && compressor->fileExtension() == extension) return compressor.get();
    }
    return nullptr;
}

}  // namespace osgserial
