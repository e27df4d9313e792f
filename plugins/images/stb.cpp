#include "stb.h"

#include <algorithm>
#include <limits>
#include <memory>

#include "pixels.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_GIF
#define STBI_ONLY_TGA
#define STBI_NO_LINEAR
#define STBI_NO_STDIO
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

namespace osgserial::images {

void decodeWithStb(const ImageFile& file, ByteView bytes, Image& image) {
    if (std::max(bytes.size(), image.data.size()) > std::numeric_limits<int>::max()) {
        file.fail(ErrorCode::LimitExceeded, "it is larger than 2 GiB");
    }
    int width = 0;
    int height = 0;
    int channelsInFile = 0;
    const auto channels = static_cast<int>(channelCount(image.pixelFormat));
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(bytes.data(), static_cast<int>(bytes.size()), &width, &height, &channelsInFile, channels),
        stbi_image_free);
    if (!pixels) {
        const char* reason = stbi_failure_reason();
        file.fail(ErrorCode::Malformed, reason != nullptr ? reason : "it is damaged");
    }
    if (width != image.width || height != image.height) file.fail(ErrorCode::Malformed, "its header is ambiguous");
    std::copy_n(pixels.get(), image.data.size(), image.data.begin());
    reverseRows(image);
}

}  // namespace osgserial::images
