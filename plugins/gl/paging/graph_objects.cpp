#include "paging/graph_objects.h"

#include <osgserial/core/object_walk.h>
#include <osgserial/core/pixel_layout.h>
#include <osgserial/scene/user_data.h>
#include <osgserial/spatial/memory_use.h>

#include <bit>

#include "drawing/resampling.h"
#include "drawing/resources.h"

namespace osgserial::gl {
namespace {

Ref<Object> notOwning(const Object* object) { return {Ref<Object>(), const_cast<Object*>(object)}; }

/// Drivers pad a pixel to a power of two, and mipmaps add a third.
std::uint64_t textureMemoryOf(const Texture& texture, const Image& pixels) {
    const auto sideOf = [&](int side) {
        return static_cast<std::uint64_t>(texture.resizeNonPowerOfTwoHint ? nearestPowerOfTwo(side) : side);
    };
    const auto count = static_cast<std::uint64_t>(pixels.width) * static_cast<std::uint64_t>(pixels.height);
    std::uint64_t bytes = mipmapLevelSize(pixels, 0).value_or(0);
    if (!isCompressedFormat(pixels.pixelFormat) && count > 0) {
        const bool keepsSize = !pixels.mipmapOffsets.empty() || pixels.depth > 1;
        bytes = std::bit_ceil(bytes / count) * (keepsSize ? count : sideOf(pixels.width) * sideOf(pixels.height));
    }
    return bytes + bytes / 3;
}

/// With what the renderer and the driver keep about it.
std::uint64_t driverMemoryOf(const Registry& registry, const Object& object) {
    constexpr std::uint64_t perBuffer = 512, perMesh = 2048, perTexture = 8192, perProgram = 256 << 10;
    if (const std::optional<ArrayView> view = viewOf(dynamic_cast<const Array*>(&object)))
        return perBuffer + view->size * view->width * sizeof(float);
    if (dynamic_cast<const PrimitiveSet*>(&object) != nullptr) return perBuffer + ownMemoryOf(registry, object);
    if (dynamic_cast<const Geometry*>(&object) != nullptr) return perMesh;
    if (dynamic_cast<const Texture*>(&object) != nullptr) return perTexture;
    return dynamic_cast<const Program*>(&object) != nullptr ? perProgram : 0;
}

}  // namespace

GraphObjects::GraphObjects(const Registry& registry, const DrawGraph& graph, SceneFiles& files)
    : drawingMemory_(graph.size() * sizeof(DrawNode)) {
    const auto all = make<DefaultUserDataContainer>();
    std::unordered_set<const Texture*> textures;
    const auto addState = [&](const StateSet* state) {
        if (state == nullptr) return;
        all->userObjects.push_back(notOwning(state));
        for (const auto& unit : state->textureAttributes) {
            for (const StateSet::AttributeEntry& each : unit) {
                const auto* texture = dynamic_cast<const Texture*>(each.attribute.get());
                if (texture != nullptr && textures.insert(texture).second) decodeImagesOf(registry, *texture, files);
            }
        }
    };
    for (std::uint32_t position = 0; position < graph.size(); ++position) {
        all->userObjects.push_back(notOwning(graph[position].node));
        addState(graph[position].stateSet);
    }
    for (const Ref<StateSet>& state : files.paging.pageStates) addState(state.get());
    pixels_ = files.takePixels();
    for (const auto& [image, pixels] : pixels_) {
        if (imagesOfTextures_.contains(image)) continue;
        imagesOfHandlers_.push_back(image);
        if (pixels) drawingMemory_ += pixels->data.capacity() + textureMemoryOf(Texture2D(), *pixels);
    }
    forEachObject(registry, all, [&](const Ref<Object>& object) {
        if (object == all) return;
        objects_.push_back(object.get());
        drawingMemory_ += driverMemoryOf(registry, *object);
    });
}

void GraphObjects::decodeImagesOf(const Registry& registry, const Texture& texture, SceneFiles& files) {
    if (dynamic_cast<const TextureBuffer*>(&texture) != nullptr) return;
    bool hasImage = false;
    for (const Reference& reference : referencesOf(registry, texture)) {
        const Ref<Image> image = as<Image>(reference.object);
        if (!image) continue;
        hasImage = true;
        imagesOfTextures_.insert(image.get());
        const Ref<const Image> pixels = files.pixelsOf(image);
        if (!pixels) continue;
        // Decoded pixels are freed when OpenGL has them.
        const std::uint64_t decoded = pixels == image ? 0 : pixels->data.capacity();
        drawingMemory_ += std::max(decoded, textureMemoryOf(texture, *pixels));
    }
    if (hasImage) textures_.push_back(&texture);
}

void GraphObjects::uploadTextures(Resources& resources, SceneFiles& painterFiles) {
    if (pixels_.empty()) return;
    painterFiles.decodedAhead.merge(std::exchange(pixels_, {}));
    glPushClientAttrib(GL_CLIENT_PIXEL_STORE_BIT);
    for (const Texture* texture : textures_) {
        glBindTexture(resources.textures.entryFor(*texture).target, 0);
        resources.backlog.workOff();  // Mipmaps are drawn too.
    }
    glPopClientAttrib();
    for (const Image* image : imagesOfTextures_) painterFiles.decodedAhead.erase(image);
}

void GraphObjects::withdrawPixels(SceneFiles& painterFiles) const {
    for (const Image* image : imagesOfHandlers_) painterFiles.decodedAhead.erase(image);
}

}  // namespace osgserial::gl
