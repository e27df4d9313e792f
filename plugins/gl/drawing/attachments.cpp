#include "drawing/attachments.h"

#include <osgserial/core/pixel_layout.h>

#include <set>

namespace osgserial::gl {
namespace {

using BufferComponent = Camera::BufferComponent;

bool holdsColor(const Camera::Attachment& attachment) { return attachment.component >= BufferComponent::Color; }

bool holdsDepthAlone(const Camera::Attachment& attachment) { return attachment.component == BufferComponent::Depth; }

GLenum attachmentPointOf(const Camera::Attachment& attachment) {
    switch (attachment.component) {
        case BufferComponent::Depth: return GL_DEPTH_ATTACHMENT;
        case BufferComponent::Stencil: return GL_STENCIL_ATTACHMENT;
        case BufferComponent::PackedDepthStencil: return GL_DEPTH_STENCIL_ATTACHMENT;
        case BufferComponent::Color: return GL_COLOR_ATTACHMENT0;
        default: return GL_COLOR_ATTACHMENT0 + glEnum(attachment.component) - glEnum(BufferComponent::Color0);
    }
}

void attachTexture(const Camera::Attachment& attachment, const Textures::Entry& entry) {
    const GLenum point = attachmentPointOf(attachment);
    const GLint level = glInt(attachment.level);
    switch (entry.target) {
        case GL_TEXTURE_1D: return glFramebufferTexture1D(GL_FRAMEBUFFER, point, entry.target, entry.name, level);
        case GL_TEXTURE_3D:
        case GL_TEXTURE_2D_ARRAY:
            return glFramebufferTextureLayer(GL_FRAMEBUFFER, point, entry.name, level, glInt(attachment.face));
        case GL_TEXTURE_CUBE_MAP:
            return glFramebufferTexture2D(GL_FRAMEBUFFER, point, GL_TEXTURE_CUBE_MAP_POSITIVE_X + attachment.face,
                                          entry.name, level);
        default: return glFramebufferTexture2D(GL_FRAMEBUFFER, point, entry.target, entry.name, level);
    }
}

}  // namespace

Textures::Format formatOf(const Camera::Attachment& attachment) {
    Textures::Format format;
    if (holdsDepthAlone(attachment)) {
        format = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_FLOAT};
    } else if (!holdsColor(attachment)) {
        format = {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8};
    } else if (attachment.image && attachment.image->dataType == GlEnum::Float) {
        format = {GL_RGBA32F, GL_RGBA, GL_FLOAT};
    }
    const auto take = [](GLenum& part, GlEnum stated) { part = stated != GlEnum::Zero ? glEnum(stated) : part; };
    take(format.internal, attachment.internalFormat);
    if (const Ref<Texture>& texture = attachment.texture) {
        if (texture->internalFormatMode == Texture::InternalFormatMode::UserDefined)
            take(format.internal, texture->internalFormat);
        take(format.layout, texture->sourceFormat);
        take(format.type, texture->sourceType);
    }
    return format;
}

AttachedFramebuffer::AttachedFramebuffer(const std::vector<Camera::Attachment>& attachments, const Vec2i& size,
                                         Textures& textures) {
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &outerDrawn_);
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &outerRead_);
    glGenFramebuffers(1, &name_);
    glBindFramebuffer(GL_FRAMEBUFFER, name_);
    takeErrors();
    std::set<GLenum> colors;
    for (const Camera::Attachment& attachment : attachments) {
        if (holdsColor(attachment)) colors.insert(attachmentPointOf(attachment));
        if (attachment.texture) {
            attachTexture(attachment, textures.entryFor(*attachment.texture));
        } else {
            attachBuffer(attachmentPointOf(attachment), formatOf(attachment).internal, size);
        }
    }
    const bool hasDepth = std::ranges::any_of(attachments, [](const Camera::Attachment& each) {
        return holdsDepthAlone(each) || each.component == BufferComponent::PackedDepthStencil;
    });
    if (!hasDepth) {
        attachBuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, size);
        glClearBufferfi(GL_DEPTH_STENCIL, 0, 1, 0);
    }
    std::vector<GLenum> drawn(colors.begin(), colors.end());
    if (drawn.empty()) drawn = {GL_NONE};
    glDrawBuffers(glInt(drawn.size()), drawn.data());
    glReadBuffer(drawn.front());
    isComplete_ = !takeErrors() && glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

AttachedFramebuffer::~AttachedFramebuffer() {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, glEnum(outerDrawn_));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, glEnum(outerRead_));
    glDeleteFramebuffers(1, &name_);
    glDeleteRenderbuffers(glInt(buffers_.size()), buffers_.data());
}

void AttachedFramebuffer::attachBuffer(GLenum point, GLenum format, const Vec2i& size) {
    glGenRenderbuffers(1, &buffers_.emplace_back());
    glBindRenderbuffer(GL_RENDERBUFFER, buffers_.back());
    glRenderbufferStorage(GL_RENDERBUFFER, format, size.x, size.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffers_.back());
}

Ref<Image> readAttachment(const Camera::Attachment& attachment, const WindowArea<GLint>& area) {
    const bool isColor = holdsColor(attachment), hasFloats = !isColor || attachment.image->dataType == GlEnum::Float;
    auto image = make<Image>();
    image->width = area.width;
    image->height = area.height;
    image->depth = 1;
    image->packing = 4;
    image->pixelFormat = !isColor                                       ? GlEnum{GL_DEPTH_COMPONENT}
                         : attachment.image->pixelFormat == GlEnum::Rgb ? GlEnum::Rgb
                                                                        : GlEnum::Rgba;
    image->dataType = hasFloats ? GlEnum::Float : GlEnum::UnsignedByte;
    image->internalTextureFormat = isColor && hasFloats ? GlEnum{GL_RGBA32F} : image->pixelFormat;
    image->data.resize(mipmapLevelSize(*image, 0).value());
    if (isColor) glReadBuffer(attachmentPointOf(attachment));
    glPixelStorei(GL_PACK_ALIGNMENT, glInt(image->packing));
    glReadPixels(area.x, area.y, area.width, area.height, glEnum(image->pixelFormat), glEnum(image->dataType),
                 image->data.data());
    return image;
}

}  // namespace osgserial::gl
