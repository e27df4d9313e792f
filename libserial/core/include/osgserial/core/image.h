#pragma once

#include <osgserial/core/bytes.h>
#include <osgserial/core/gl_enum.h>
#include <osgserial/core/object.h>

#include <cstdint>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// Where OpenGL keeps the data of arrays, indices and images.
struct BufferObject : Object {
    GlEnum target = GlEnum{0x8892};  ///< GL_ARRAY_BUFFER
    GlEnum usage = GlEnum{0x88E4};   ///< GL_STATIC_DRAW
    bool copyDataAndReleaseGlBufferObject = false;
    std::uint32_t mappingBitfield = 0;
};

struct BufferData : Object {
    Ref<BufferObject> bufferObject;
};

/// A picture, in the form its scene file had it: pixels, an encoded file, or only a file name.
struct Image : BufferData {
    enum class Storage {
        Pixels = 0,        ///< `data` holds pixels.
        EmbeddedFile = 1,  ///< `data` holds a whole image file, such as a JPEG.
        External = 2,      ///< `fileName` names the image file.
        WrittenOut = 3,    ///< As External; the scene's writer made that file.
    };
    /// How OpenSceneGraph should store the image when it saves the scene again.
    enum class WriteHint { NoPreference = 0, StoreInline = 1, ExternalFile = 2 };
    enum class Origin { BottomLeft = 0, TopLeft = 1 };
    /// How OpenSceneGraph frees the pixels.
    enum class AllocationMode { NoDelete = 0, NewDelete = 1, MallocFree = 2 };

    Image() { dataVariance = DataVariance::Static; }

    std::string fileName;
    WriteHint writeHint = WriteHint::NoPreference;
    Storage storage = Storage::Pixels;
    Bytes data;
    std::string unknownClassName;  ///< The class that the file named, if it has no wrapper.

    // These describe Storage::Pixels.
    Origin origin = Origin::BottomLeft;
    std::int32_t width = 0;
    std::int32_t height = 0;
    std::int32_t depth = 0;
    GlEnum internalTextureFormat = GlEnum::Zero;
    GlEnum pixelFormat = GlEnum::Zero;
    GlEnum dataType = GlEnum::Zero;
    std::uint32_t packing = 4;   ///< Rows start at multiples of this many bytes.
    std::int32_t rowLength = 0;  ///< Pixels from row to row in the writer's memory; `data` never has such gaps.
    AllocationMode allocationMode = AllocationMode::NewDelete;
    std::vector<std::uint32_t> mipmapOffsets;  ///< Where each level after the first starts in `data`.
};

}  // namespace osgserial
#pragma GCC visibility pop
