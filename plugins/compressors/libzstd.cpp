#include <osgserial/core/error.h>
#include <osgserial/core/module.h>
#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>

#include "module_compressors.h"

namespace osgserial {
namespace {

template <class T>
std::unique_ptr<T, std::size_t (*)(T*)> owned(T* context, std::size_t (*release)(T*)) {
    if (context == nullptr) throw std::bad_alloc();
    return {context, release};
}

/// A frame states its inflated size. That is a claim, so it only sizes the first try.
std::size_t likelySize(ByteView packed) {
    constexpr std::size_t plausibleRatio = 32;
    return std::min<std::uint64_t>(ZSTD_getFrameContentSize(packed.data(), packed.size()),
                                   packed.size() * plausibleRatio);
}

class LibZstd final : public CompressorCalls {
public:
    void compress(ByteView payload, ByteSink& sink, const Settings& settings) const override {
        const auto context = owned(ZSTD_createCCtx(), ZSTD_freeCCtx);
        ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, settings.level.value_or(ZSTD_CLEVEL_DEFAULT));
        ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
        Bytes chunk(ZSTD_CStreamOutSize());
        ZSTD_inBuffer in{payload.data(), payload.size(), 0};
        for (std::size_t pending = 1; pending != 0;) {
            ZSTD_outBuffer out{chunk.data(), chunk.size(), 0};
            pending = ZSTD_compressStream2(context.get(), &out, &in, ZSTD_e_end);
            if (ZSTD_isError(pending) != 0)
                throw Error(ErrorCode::Io, std::string("cannot compress: ") + ZSTD_getErrorName(pending));
            sink.append({chunk.data(), out.pos});
        }
    }

    Bytes decompress(ByteView packed, const Settings& settings) const override {
        const auto context = owned(ZSTD_createDCtx(), ZSTD_freeDCtx);
        const std::uint64_t limit = settings.limits.maxInflatedBytes;
        Bytes payload(std::min<std::uint64_t>(likelySize(packed), limit) + 1);
        ZSTD_inBuffer in{packed.data(), packed.size(), 0};
        std::size_t size = 0;
        while (true) {
            ZSTD_outBuffer out{payload.data(), payload.size(), size};
            const std::size_t pending = ZSTD_decompressStream(context.get(), &out, &in);
            size = out.pos;
            if (ZSTD_isError(pending) != 0) {
                throw Error(ErrorCode::Malformed,
                            std::string("the compressed data is damaged: ") + ZSTD_getErrorName(pending));
            }
            if (size > limit) failOnInflatedSize(limit);
            if (in.pos == in.size && pending == 0) break;
            if (in.pos == in.size && size < payload.size())
                throw Error(ErrorCode::Truncated, "the compressed data is cut");
            if (size == payload.size()) resizeWithin(payload, 2 * size, std::max(limit, limit + 1));
        }
        payload.resize(size);
        return payload;
    }
};

}  // namespace
}  // namespace osgserial

OSGSERIAL_MODULE(osgserial::CompressorCalls, osgserial::LibZstd)
