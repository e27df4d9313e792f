#include "drawing/textures.h"

#include <osgserial/assets/raster.h>
#include <osgserial/core/pixel_layout.h>

#include <algorithm>
#include <climits>

#include "drawing/resampling.h"

namespace osgserial::gl {
namespace {

struct TextureContent {
    GLenum target = GL_TEXTURE_2D;
    std::vector<Ref<Image>> images = {};  ///< The faces or layers.
};

TextureContent contentOf(const Texture& texture) {
    if (const auto* flat = dynamic_cast<const Texture2D*>(&texture)) return {GL_TEXTURE_2D, {flat->image}};
    if (const auto* row = dynamic_cast<const Texture1D*>(&texture)) return {GL_TEXTURE_1D, {row->image}};
    if (const auto* solid = dynamic_cast<const Texture3D*>(&texture)) return {GL_TEXTURE_3D, {solid->image}};
    if (const auto* exact = dynamic_cast<const TextureRectangle*>(&texture))
        return {GL_TEXTURE_RECTANGLE, {exact->image}};
    if (const auto* stack = dynamic_cast<const Texture2DArray*>(&texture)) return {GL_TEXTURE_2D_ARRAY, stack->images};
    if (const auto* cube = dynamic_cast<const TextureCubeMap*>(&texture))
        return {GL_TEXTURE_CUBE_MAP, {cube->faces.begin(), cube->faces.end()}};
    if (dynamic_cast<const TextureBuffer*>(&texture) != nullptr) return {GL_TEXTURE_BUFFER};
    return {};
}

/// A request to compress is passed over: it would take long, and only lose detail.
GLenum internalFormatOf(const Texture& texture, const Image& image) {
    if (isCompressedFormat(image.pixelFormat))
        return image.pixelFormat == GlEnum::Etc1Rgb8 ? GL_COMPRESSED_RGB8_ETC2 : glEnum(image.pixelFormat);
    const bool isOwn = texture.internalFormatMode == Texture::InternalFormatMode::UserDefined;
    for (const GlEnum stated : {isOwn ? texture.internalFormat : GlEnum::Zero, image.internalTextureFormat}) {
        if (stated != GlEnum::Zero && glEnum(stated) != GL_BGR && glEnum(stated) != GL_BGRA) return glEnum(stated);
    }
    const GLenum format = glEnum(image.pixelFormat);
    return format == GL_BGR ? GL_RGB : format == GL_BGRA ? GL_RGBA : format;
}

/// `layers` is for the targets that have three dimensions.
void uploadLevel(GLenum target, GLenum format, const Image& image, int level, int layers, ByteView bytes) {
    const GLsizei width = std::max(image.width >> level, 1), height = std::max(image.height >> level, 1);
    const GLenum layout = glEnum(image.pixelFormat), type = glEnum(image.dataType);
    const auto size = static_cast<GLsizei>(bytes.size());
    const bool isCompressed = isCompressedFormat(image.pixelFormat);
    glPixelStorei(GL_UNPACK_ALIGNMENT, glInt(image.packing));
    if (target == GL_TEXTURE_3D || target == GL_TEXTURE_2D_ARRAY) {
        if (isCompressed)
            return glCompressedTexImage3D(target, level, format, width, height, layers, 0, size, bytes.data());
        return glTexImage3D(target, level, glInt(format), width, height, layers, 0, layout, type, bytes.data());
    }
    if (isCompressed) return glCompressedTexImage2D(target, level, format, width, height, 0, size, bytes.data());
    if (target == GL_TEXTURE_1D)
        return glTexImage1D(target, level, glInt(format), width, 0, layout, type, bytes.data());
    glTexImage2D(target, level, glInt(format), width, height, 0, layout, type, bytes.data());
}

/// The first levels of equal images, one after another. Empty if they are not equal.
Bytes stackOf(const std::vector<Ref<const Image>>& layers) {
    const auto layoutOf = [](const Image& image) {
        return std::tuple(image.width, image.height, image.depth, image.pixelFormat, image.dataType, image.packing);
    };
    Bytes stack;
    for (const Ref<const Image>& layer : layers) {
        if (layoutOf(*layer) != layoutOf(*layers.front())) return {};
        const ByteView bytes = mipmapLevelsOf(*layer).front();
        stack.insert(stack.end(), bytes.begin(), bytes.end());
    }
    return stack;
}

/// To the size that the texture asks for, and that the driver can hold. The faces of a cube become equal squares.
void fitTo(const Texture& texture, GLenum target, std::vector<Ref<const Image>>& parts) {
    const bool isCube = target == GL_TEXTURE_CUBE_MAP;
    if (target != GL_TEXTURE_2D && target != GL_TEXTURE_1D && !isCube) return;
    GLint longestSide = 0;
    glGetIntegerv(isCube ? GL_MAX_CUBE_MAP_TEXTURE_SIZE : GL_MAX_TEXTURE_SIZE, &longestSide);
    const auto fitted = [&](int side) {
        return std::min(texture.resizeNonPowerOfTwoHint ? nearestPowerOfTwo(side) : side, longestSide);
    };
    int width = fitted(parts.front()->width), height = fitted(parts.front()->height);
    if (isCube) width = height = std::min(width, height);
    for (Ref<const Image>& part : parts) part = resampled(part, width, height);
}

bool usesMipmaps(GLenum target, const Texture& texture) {
    return texture.minFilter != GlEnum::Nearest && texture.minFilter != GlEnum::Linear &&
           target != GL_TEXTURE_RECTANGLE;
}

void generateMipmaps(GLenum target, const Texture& texture) {
    if (!usesMipmaps(target, texture)) return;
    takeErrors();
    glGenerateMipmap(target);
    if (takeErrors()) glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, 0);
}

void setSwizzle(GLenum target, std::string_view sources) {
    constexpr std::string_view letters = "RGBA01";
    constexpr std::array<GLint, 6> values{GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE};
    for (unsigned channel = 0; channel < std::min<std::size_t>(sources.size(), 4); ++channel) {
        const std::size_t source = letters.find(sources[channel]);
        if (source != channel && source < values.size())
            glTexParameteri(target, GL_TEXTURE_SWIZZLE_R + channel, values[source]);
    }
}

void setSampling(GLenum target, const Texture& texture) {
    glTexParameteri(target, GL_TEXTURE_WRAP_S, glInt(texture.wrapS));
    glTexParameteri(target, GL_TEXTURE_WRAP_T, glInt(texture.wrapT));
    glTexParameteri(target, GL_TEXTURE_WRAP_R, glInt(texture.wrapR));
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, glInt(texture.minFilter));
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, glInt(texture.magFilter));
    // With a 1D texture, it crashes Mesa 22.
    if (texture.maxAnisotropy > 1 && target == GL_TEXTURE_2D)
        glTexParameterf(target, GL_TEXTURE_MAX_ANISOTROPY, texture.maxAnisotropy);
    std::array<float, 4> border{};
    std::ranges::transform(numbersOf(texture.borderColor), border.begin(),
                           [](double part) { return static_cast<float>(part); });
    glTexParameterfv(target, GL_TEXTURE_BORDER_COLOR, border.data());
    glTexParameterf(target, GL_TEXTURE_LOD_BIAS, texture.lodBias);
    if (texture.maxLod >= texture.minLod) {
        glTexParameterf(target, GL_TEXTURE_MIN_LOD, texture.minLod);
        glTexParameterf(target, GL_TEXTURE_MAX_LOD, texture.maxLod);
    }
    if (texture.shadowComparison) {
        glTexParameteri(target, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glTexParameteri(target, GL_TEXTURE_COMPARE_FUNC, glInt(texture.shadowCompareFunction));
        glTexParameteri(target, GL_DEPTH_TEXTURE_MODE, glInt(texture.shadowTextureMode));
    }
    setSwizzle(target, texture.swizzle);
}

}  // namespace

Textures::~Textures() {
    for (const auto& [texture, entry] : entries_) glDeleteTextures(1, &entry.name);
}

void Textures::forget(const Texture& texture) {
    if (const auto known = entries_.extract(&texture)) glDeleteTextures(1, &known.mapped().name);
}

const Textures::Entry& Textures::entryFor(const Texture& texture) {
    const auto [known, isNew] = entries_.try_emplace(&texture);
    Entry& entry = known->second;
    if (!isNew) return entry;
    if (texture.provenance.standsFor) problems_.report(texture, "has no effect on the picture");

    const TextureContent content = contentOf(texture);
    entry.target = content.target;
    for (const Ref<Image>& image : content.images) entry.images.push_back(image.get());
    glGenTextures(1, &entry.name);
    glBindTexture(entry.target, entry.name);
    const bool isUsable = entry.target == GL_TEXTURE_BUFFER ? attachBuffer(static_cast<const TextureBuffer&>(texture))
                                                            : upload(texture, content.images, entry);
    if (!isUsable) {
        glDeleteTextures(1, &entry.name);
        entry.name = 0;
    }
    return entry;
}

bool Textures::upload(const Texture& texture, const std::vector<Ref<Image>>& images, Entry& entry) {
    std::vector<Ref<const Image>> parts(images.size());
    std::ranges::transform(images, parts.begin(), [&](const Ref<Image>& image) {
        const auto replaced = replacements_.find(image.get());
        return replaced != replacements_.end() ? replaced->second : files_.pixelsOf(image);
    });
    if (parts.empty() || std::ranges::count(parts, nullptr) > 0) return false;
    fitTo(texture, entry.target, parts);
    const Image& first = *parts.front();
    const GLenum target = entry.target, format = internalFormatOf(texture, first);
    entry.size = {first.width, first.height};

    int levelCount = usesMipmaps(target, texture) && target != GL_TEXTURE_2D_ARRAY ? INT_MAX : 1;
    for (const Ref<const Image>& part : parts) levelCount = std::min(levelCount, glInt(mipmapLevelsOf(*part).size()));
    // Before the first level, or Mesa holds that twice until the texture is drawn.
    if (levelCount > 1) glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, levelCount - 1);
    takeErrors();
    if (target == GL_TEXTURE_2D_ARRAY) {
        const Bytes stack = stackOf(parts);
        if (stack.empty()) {
            problems_.report(texture, "is left out: its layers differ in size or format");
            return false;
        }
        uploadLevel(target, format, first, 0, first.depth * glInt(parts.size()), stack);
    } else {
        for (unsigned face = 0; face < parts.size(); ++face) {
            const Image& part = *parts[face];
            const std::vector<ByteView> levels = mipmapLevelsOf(part);
            for (int level = 0; level < levelCount; ++level) {
                uploadLevel(target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target, format,
                            part, level, std::max(part.depth >> level, 1), levels[static_cast<std::size_t>(level)]);
            }
        }
    }
    if (takeErrors()) {
        const std::string& name = images.front()->fileName;
        problems_.report(texture, (name.empty() ? "" : "with " + inQuotes(name) + " ") +
                                      "is left out: OpenGL does not take the size or format of its image");
        return false;
    }
    if (levelCount == 1) generateMipmaps(target, texture);
    setSampling(target, texture);
    return true;
}

void Textures::allocate(const Texture& texture, const Vec3i& size, const Format& format) {
    Entry& entry = entries_[&texture];
    entry = {contentOf(texture).target, 0, {size.x, size.y}, {}};
    Image blank;
    blank.width = size.x;
    blank.height = size.y;
    blank.pixelFormat = GlEnum{format.layout};
    blank.dataType = GlEnum{format.type};
    glGenTextures(1, &entry.name);
    glBindTexture(entry.target, entry.name);
    takeErrors();
    const bool isCube = entry.target == GL_TEXTURE_CUBE_MAP;
    for (GLenum face = 0; face < (isCube ? 6 : 1); ++face)
        uploadLevel(isCube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : entry.target, format.internal, blank, 0, size.z,
                    {});
    if (takeErrors()) {
        glDeleteTextures(1, &entry.name);
        entry.name = 0;
        return;
    }
    if (hasVersion(44)) glClearTexImage(entry.name, 0, format.layout, format.type, nullptr);
    generateMipmaps(entry.target, texture);
    setSampling(entry.target, texture);
}

void Textures::replace(const Image& image, Ref<const Image> pixels) {
    replacements_.erase(&image);
    if (pixels) replacements_.emplace(&image, std::move(pixels));
    std::erase_if(entries_, [&](const auto& each) {
        const bool showsIt = std::ranges::count(each.second.images, &image) > 0;
        if (showsIt) glDeleteTextures(1, &each.second.name);
        return showsIt;
    });
}

void Textures::refreshMipmaps(const Texture& texture) {
    const Entry& entry = entryFor(texture);
    glBindTexture(entry.target, entry.name);
    generateMipmaps(entry.target, texture);
    glBindTexture(entry.target, 0);
}

bool Textures::attachBuffer(const TextureBuffer& texture) {
    const BufferRange range = buffers_.holding(texture.bufferData.get());
    if (range.buffer == 0 || !hasVersion(31)) return false;
    const auto image = as<Image>(texture.bufferData);
    const bool isOwn = !image || texture.internalFormatMode == Texture::InternalFormatMode::UserDefined;
    takeErrors();
    glTexBuffer(GL_TEXTURE_BUFFER, glEnum(isOwn ? texture.internalFormat : image->internalTextureFormat), range.buffer);
    if (!takeErrors()) return true;
    problems_.report(texture, "is left out: OpenGL does not take its format");
    return false;
}

}  // namespace osgserial::gl
