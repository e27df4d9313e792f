#include "tiff/open_tiff.h"

#include <algorithm>
#include <cstdio>

namespace osgserial::images {
namespace {

TIFF* openQuietly(const auto&... arguments) {
#if TIFFLIB_VERSION >= 20221213
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    if (!options) return nullptr;
    const TIFFErrorHandlerExtR swallow = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), swallow, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), swallow, nullptr);
    return TIFFClientOpenExt(arguments..., options.get());
#else
    return TIFFClientOpen(arguments...);  // Before 4.5, only the whole process can be silenced.
#endif
}

}  // namespace

OpenTiff::OpenTiff(const ImageFile& file) : bytes_(file.bytes()) {
    const TIFFReadWriteProc write = [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; };
    const TIFFCloseProc close = [](thandle_t) { return 0; };
    const TIFFSizeProc size = [](thandle_t self) -> toff_t { return static_cast<OpenTiff*>(self)->bytes_.size(); };
    handle_.reset(openQuietly("image", "rm", this, &read, write, &seek, close, size, nullptr, nullptr));
    if (!handle_) file.fail(ErrorCode::Malformed, "its header or directory is damaged");
}

tmsize_t OpenTiff::read(thandle_t self, void* out, tmsize_t wanted) {
    OpenTiff& tiff = *static_cast<OpenTiff*>(self);
    const ByteView rest = tiff.bytes_.subspan(std::min<std::uint64_t>(tiff.position_, tiff.bytes_.size()));
    const std::size_t count = std::min(rest.size(), static_cast<std::size_t>(wanted));
    std::copy_n(rest.begin(), count, static_cast<std::uint8_t*>(out));
    tiff.position_ += count;
    return static_cast<tmsize_t>(count);
}

toff_t OpenTiff::seek(thandle_t self, toff_t offset, int origin) {
    OpenTiff& tiff = *static_cast<OpenTiff*>(self);
    return tiff.position_ = offset + (origin == SEEK_CUR   ? tiff.position_
                                      : origin == SEEK_END ? tiff.bytes_.size()
                                                           : 0);
}

}  // namespace osgserial::images
