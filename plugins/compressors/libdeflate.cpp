// The compressor that OpenSceneGraph calls `zlib`. Despite the name, it writes one gzip member.

#include <libdeflate.h>
#include <osgserial/core/error.h>
#include <osgserial/core/module.h>

#include <algorithm>
#include <memory>
#include <new>

#include "module_compressors.h"

namespace osgserial {
namespace {

constexpr int usualLevel = 6;
constexpr std::size_t greatestRatio = 1032;  // That deflate can reach.

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* handle, void (*release)(T*)) {
    if (handle == nullptr) throw std::bad_alloc();
    return {handle, release};
}

bool isGzip(ByteView packed) { return asText(packed).starts_with(gzipSignature); }

/// A gzip file ends with the inflated size of its last member. That is a claim, so it only sizes the first try.
std::size_t likelySize(ByteView packed) {
    constexpr std::size_t plausibleRatio = 32;
    std::size_t claimed = 0;
    if (isGzip(packed) && packed.size() >= 4) {
        for (std::size_t i = 1; i <= 4; ++i) claimed = claimed << 8 | packed[packed.size() - i];
    }
    return std::clamp(claimed, packed.size(), packed.size() * plausibleRatio);
}

/// Appends what the first member of `packed` holds, and returns the bytes that it took.
std::size_t inflateMember(libdeflate_decompressor& decompressor, ByteView packed, std::size_t room, Bytes& payload,
                          std::uint64_t limit) {
    const auto inflate = isGzip(packed) ? libdeflate_gzip_decompress_ex : libdeflate_zlib_decompress_ex;
    const std::size_t start = payload.size();
    for (;; room = 2 * room + 64) {
        resizeWithin(payload, start + room, limit);
        std::size_t taken = 0;
        std::size_t produced = 0;
        const libdeflate_result result = inflate(&decompressor, packed.data(), packed.size(), payload.data() + start,
                                                 payload.size() - start, &taken, &produced);
        if (result == LIBDEFLATE_SUCCESS) {
            payload.resize(start + produced);
            return taken;
        }
        if (result != LIBDEFLATE_INSUFFICIENT_SPACE || room > packed.size() * greatestRatio) {
            throw Error(ErrorCode::Malformed, "the compressed data is cut or damaged");
        }
        if (payload.size() == limit) failOnInflatedSize(limit);
    }
}

class LibDeflate final : public CompressorCalls {
public:
    void compress(ByteView payload, ByteSink& sink, const Settings& settings) const override {
        const auto compressor =
            owned(libdeflate_alloc_compressor(settings.level.value_or(usualLevel)), libdeflate_free_compressor);
        const std::size_t room = libdeflate_gzip_compress_bound(compressor.get(), payload.size());
        const auto packed = std::make_unique_for_overwrite<std::uint8_t[]>(room);
        sink.append({packed.get(),
                     libdeflate_gzip_compress(compressor.get(), payload.data(), payload.size(), packed.get(), room)});
    }

    Bytes decompress(ByteView packed, const Settings& settings) const override {
        const auto decompressor = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
        Bytes payload;
        std::size_t room = likelySize(packed);
        do {
            const std::size_t start = payload.size();
            packed =
                packed.subspan(inflateMember(*decompressor, packed, room, payload, settings.limits.maxInflatedBytes));
            room = payload.size() - start;  // The members of a file tend to be alike.
        } while (isGzip(packed));
        // Anything else is kept, as whatever follows the root.
        if (!isPadding(packed)) payload.insert(payload.end(), packed.begin(), packed.end());
        return payload;
    }
};

}  // namespace
}  // namespace osgserial

OSGSERIAL_MODULE(osgserial::CompressorCalls, osgserial::LibDeflate)
