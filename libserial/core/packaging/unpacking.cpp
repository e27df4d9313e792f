#include <osgserial/core/encoding.h>
#include <osgserial/core/input_file.h>
#include <osgserial/core/registry.h>
#include <osgserial/core/sources.h>
#include <osgserial/core/text.h>
#include <osgserial/core/unpacking.h>

#include <algorithm>

#include "checksum.h"
#include "packaging.h"

namespace osgserial {
namespace {

/// Empty for a file that is no binary scene.
std::string payloadCompressorOf(const Registry& registry, const Format* format, ByteView file) {
    const auto* encoding = dynamic_cast<const Encoding*>(format);
    if (encoding == nullptr || !encoding->isBinary()) return {};
    return encoding->readHeader(file, {registry}).binary.compressor;
}

bool isRegisteredChain(const Registry& registry, std::string_view names) {
    const auto isRegistered = [&](std::string_view name) { return registry.findCompressor(name) != nullptr; };
    return !names.empty() && std::ranges::all_of(split(names, "+"), isRegistered);
}

UnpackedFile unpackBytes(const Registry& registry, ByteView file, const std::filesystem::path& path,
                         ReadOptions options) {
    boundInflation(options.limits, file.size());
    UnpackedFile result;
    result.packaging.isEncrypted = isEncrypted(file);
    file = options.sources->decrypt(file, path, result.content);
    if (isCompressedWhole(registry, file)) file = unpack(registry, file, options, result.packaging, result.content);
    result.format = formatOfContent(registry, file);

    if (const auto* encoding = dynamic_cast<const Encoding*>(result.format)) {
        const InputSettings settings{registry, options.limits};
        if (checksum::mayBeIn(file) && !options.ignoreChecksum)
            checksum::verify(encoding->readHeader(file, settings), file);
        if (isRegisteredChain(registry, payloadCompressorOf(registry, encoding, file)))
            file = result.content = encoding->withPlainPayload(file, settings).value();
    }
    if (file.data() != result.content.data()) result.content.assign(file.begin(), file.end());
    return result;
}

}  // namespace

bool needsUnpacking(const Registry& registry, const std::filesystem::path& path) try {
    constexpr std::size_t enoughForAnyHeader = 16 << 10;
    const Bytes start = readStartOfFile(path, enoughForAnyHeader);
    if (isEncrypted(start) || isCompressedWhole(registry, start)) return true;
    const Format* format = formatOfContent(registry, start);
    if (dynamic_cast<const Encoding*>(format) != nullptr && checksum::mayBeIn(start)) return true;
    const std::string compressor = payloadCompressorOf(registry, format, start);
    return compressor != "zlib" && compressor != "null" && isRegisteredChain(registry, compressor);
} catch (const Error& error) {
    throw error.inFile(path.string());
}

UnpackedFile unpackFile(const Registry& registry, const std::filesystem::path& path, ReadOptions options) try {
    options.sources = sourcesFor(options);
    return InputFile(path).parse([&](ByteView file) { return unpackBytes(registry, file, path, options); });
} catch (const Error& error) {
    throw error.inFile(path.string());
}

}  // namespace osgserial
