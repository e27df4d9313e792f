#include <osgserial/core/error.h>
#include <osgserial/core/module.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>
#include <memory>
#include <new>

#include "module_compressors.h"

namespace osgserial {
namespace {

constexpr std::size_t greatestRatio = ZSTD_BLOCKSIZE_MAX / 4;  // A block that repeats one byte.

template <class T>
std::unique_ptr<T, std::size_t (*)(T*)> owned(T* context, std::size_t (*release)(T*)) {
    if (context == nullptr) throw std::bad_alloc();
    return {context, release};
}

[[noreturn]] void failOnFrame(std::size_t result) {
    switch (ZSTD_getErrorCode(result)) {
        case ZSTD_error_srcSize_wrong: throw Error(ErrorCode::Truncated, "the compressed data is cut");
        case ZSTD_error_dictionary_wrong:
            throw Error(ErrorCode::Unsupported,
                        "the data was compressed with a dictionary; inflate it with zstd -d -D");
        default:
            throw Error(ErrorCode::Malformed,
                        std::string("the compressed data is damaged: ") + ZSTD_getErrorName(result));
    }
}

/// Appends what the frame holds. In one call the payload itself is the window, so a frame's window costs no memory.
void inflateFrame(ZSTD_DCtx& context, ByteView frame, Bytes& payload, std::uint64_t limit) {
    const std::size_t start = payload.size();
    // A frame may state its inflated size. That is a claim, so a large one counts only once a first try has overflowed.
    const std::uint64_t claim = ZSTD_getFrameContentSize(frame.data(), frame.size());
    const std::uint64_t stated = claim < frame.size() * greatestRatio ? claim : 0;
    const std::uint64_t first = claim == stated ? std::min<std::uint64_t>(stated, 32 * frame.size()) : 8 * frame.size();
    for (std::uint64_t room = first + 1;; room = std::max(2 * room, stated)) {
        resizeWithin(payload, start + room, limit);
        const std::size_t result =
            ZSTD_decompressDCtx(&context, payload.data() + start, payload.size() - start, frame.data(), frame.size());
        if (ZSTD_isError(result) == 0) return payload.resize(start + result);
        const bool lacksRoom = ZSTD_getErrorCode(result) == ZSTD_error_dstSize_tooSmall;
        if (!lacksRoom || room > frame.size() * greatestRatio) failOnFrame(result);
        if (payload.size() == limit) failOnInflatedSize(limit);
    }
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
        Bytes payload;
        do {
            const std::size_t size = ZSTD_findFrameCompressedSize(packed.data(), packed.size());
            if (ZSTD_isError(size) != 0) failOnFrame(size);
            inflateFrame(*context, packed.first(size), payload, settings.limits.maxInflatedBytes);
            packed = packed.subspan(size);
        } while (!isPadding(packed));
        return payload;
    }
};

}  // namespace
}  // namespace osgserial

OSGSERIAL_MODULE(osgserial::CompressorCalls, osgserial::LibZstd)
