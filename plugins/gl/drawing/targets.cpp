#include "drawing/targets.h"

#include <cmath>

#include "drawing/attachments.h"

namespace osgserial::gl {
namespace {

constexpr int longestTargetSide = 8192;
constexpr double mostHeldTexels = 1 << 27;
constexpr double mostDrawnPixels = 1 << 28;

/// In whole pixels, and within what a target can be.
WindowArea<GLint> targetAreaOf(const WindowArea<double>& viewport) {
    const auto within = [](double value, int low, int high) {
        return static_cast<GLint>(std::fmin(std::fmax(value, low), high));
    };
    const GLint x = within(viewport.x, 0, longestTargetSide - 1), y = within(viewport.y, 0, longestTargetSide - 1);
    return {x, y, within(viewport.width, 1, longestTargetSide - x), within(viewport.height, 1, longestTargetSide - y)};
}

Vec2i sizeToHold(const WindowArea<double>& viewport) {
    const WindowArea<GLint> area = targetAreaOf(viewport);
    return {area.x + area.width, area.y + area.height};
}

/// Its z counts layers or faces, and is 0 for a class that cannot be drawn into.
Vec3i statedSizeOf(const Texture& texture) {
    if (const auto* flat = dynamic_cast<const Texture2D*>(&texture)) return {flat->width, flat->height, 1};
    if (const auto* exact = dynamic_cast<const TextureRectangle*>(&texture)) return {exact->width, exact->height, 1};
    if (const auto* cube = dynamic_cast<const TextureCubeMap*>(&texture)) return {cube->width, cube->width, 6};
    if (const auto* row = dynamic_cast<const Texture1D*>(&texture)) return {row->width, 1, 1};
    if (const auto* stack = dynamic_cast<const Texture2DArray*>(&texture))
        return {stack->width, stack->height, std::max(stack->depth, 1)};
    if (const auto* solid = dynamic_cast<const Texture3D*>(&texture))
        return {solid->width, solid->height, std::max(solid->depth, 1)};
    return {};
}

Ref<Image> blankImage() {
    auto image = make<Image>();
    image->width = image->height = image->depth = 1;
    image->pixelFormat = GlEnum::Rgba;
    image->dataType = GlEnum::UnsignedByte;
    image->data.assign(4, 0);
    return image;
}

}  // namespace

void Targets::prepare(const DrawList& list) {
    freeOrphans();
    awaited_.clear();
    wereUsedTooEarly_ = false;
    drawnPixels_ = 0;
    for (const Stage& stage : list.stages) {
        for (const Camera::Attachment& attachment : stage.attachments) makeRoom(attachment, sizeToHold(stage.viewport));
    }
}

void Targets::freeOrphans() {
    std::erase_if(held_, [&](const auto& each) {
        const auto& [object, texels] = each.second;
        if (object.use_count() > 1) return false;
        if (const auto* texture = dynamic_cast<const Texture*>(object.get())) {
            textures_.forget(*texture);
        } else {
            textures_.replace(static_cast<const Image&>(*object), nullptr);
        }
        heldTexels_ -= texels;
        return true;
    });
}

void Targets::makeRoom(const Camera::Attachment& attachment, const Vec2i& viewportSize) {
    const Ref<const Object> object = attachment.texture ? Ref<Object>(attachment.texture) : attachment.image;
    if (!object) return;
    Vec3i size = attachment.texture ? statedSizeOf(*attachment.texture) : Vec3i{0, 0, 1};
    if (size.x <= 0 || size.y <= 0) size = {viewportSize.x, viewportSize.y, size.z};
    if (size.z == 0) return problems_.report(*object, "cannot be drawn into");

    const bool isNew = !held_.contains(object.get());
    if (isNew) {
        const double texels = 1.0 * size.x * size.y * size.z;
        if (std::max(size.x, size.y) > longestTargetSide || heldTexels_ + texels > mostHeldTexels)
            return problems_.report(*object, "is too large to be drawn into");
        held_[object.get()] = {object, texels};
        heldTexels_ += texels;
    }
    awaited_.insert(object.get());
    if (attachment.texture) {
        const Textures::Entry& entry = textures_.entryFor(*attachment.texture);
        if (entry.name == 0) textures_.allocate(*attachment.texture, size, formatOf(attachment));
        glBindTexture(entry.target, 0);
    } else if (isNew) {
        textures_.replace(*attachment.image, blankImage());
    }
}

std::optional<Vec2i> Targets::claimPixelsFor(const Stage& stage) {
    Vec2i size = sizeToHold(stage.viewport);
    for (const Camera::Attachment& attachment : stage.attachments) {
        if (attachment.image && !held_.contains(attachment.image.get())) return std::nullopt;
        if (!attachment.texture) continue;
        if (!held_.contains(attachment.texture.get())) return std::nullopt;
        const Textures::Entry& entry = textures_.entryFor(*attachment.texture);
        if (entry.name == 0) {
            problems_.report(*attachment.texture, "cannot be drawn into: OpenGL does not take its size or format");
            return std::nullopt;
        }
        size = {std::min(size.x, entry.size.x), std::min(size.y, entry.size.y)};
    }
    drawnPixels_ += 1.0 * size.x * size.y * static_cast<double>(stage.attachments.size());
    if (drawnPixels_ <= mostDrawnPixels) return size;
    problems_.report("cameras draw more pixels into textures than a frame can hold, and the rest are left out");
    return std::nullopt;
}

void Targets::drawInto(const Stage& stage, const std::function<void()>& draw) {
    if (stage.attachments.empty()) return draw();
    const std::optional<Vec2i> size = claimPixelsFor(stage);
    if (!size) return;
    const AttachedFramebuffer framebuffer(stage.attachments, *size, textures_);
    if (!framebuffer.isComplete())
        return problems_.report("a camera is left out: OpenGL cannot draw into its attachments");
    // A camera that inherits a StateSet with its own target has not used it too early.
    for (const Camera::Attachment& attachment : stage.attachments) {
        awaited_.erase(attachment.texture.get());
        awaited_.erase(attachment.image.get());
    }
    draw();
    for (const Camera::Attachment& attachment : stage.attachments) publish(attachment, stage);
}

void Targets::publish(const Camera::Attachment& attachment, const Stage& stage) {
    if (attachment.texture) {
        if (attachment.level == 0) textures_.refreshMipmaps(*attachment.texture);
    } else if (attachment.image) {
        textures_.replace(*attachment.image, readAttachment(attachment, targetAreaOf(stage.viewport)));
    }
}

void Targets::noteUse(const Texture& texture, const Textures::Entry& entry) {
    if (awaited_.empty()) return;
    const auto isAwaited = [&](const Object* object) { return awaited_.contains(object); };
    wereUsedTooEarly_ = wereUsedTooEarly_ || isAwaited(&texture) || std::ranges::any_of(entry.images, isAwaited);
}

}  // namespace osgserial::gl
