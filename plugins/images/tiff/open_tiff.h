#pragma once

#include <tiffio.h>

#include <memory>

#include "image_file.h"

namespace osgserial::images {

/// libtiff's view of a file in memory, at its first picture.
class OpenTiff {
public:
    /// Throws Error if the file has no picture.
    explicit OpenTiff(const ImageFile& file);
    OpenTiff(const OpenTiff&) = delete;
    OpenTiff& operator=(const OpenTiff&) = delete;
    ~OpenTiff() = default;

    TIFF* handle() const { return handle_.get(); }

    /// 0 if the file lacks it and it has no default.
    template <class Number>
    Number field(std::uint32_t tag) const {
        Number value = 0;
        TIFFGetFieldDefaulted(handle(), tag, &value);
        return value;
    }

private:
    static tmsize_t read(thandle_t self, void* out, tmsize_t wanted);
    static toff_t seek(thandle_t self, toff_t offset, int origin);

    ByteView bytes_;
    std::uint64_t position_ = 0;
    std::unique_ptr<TIFF, void (*)(TIFF*)> handle_{nullptr, TIFFClose};
};

}  // namespace osgserial::images
