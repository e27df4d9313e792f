#include "passes/impostor_pictures.h"

#include "passes/pass_states.h"

namespace osgserial::gl {
namespace {

/// Without those that pictures do not depend on, or that their keys cover.
FrameSettings settingsOfPictures(FrameSettings settings) {
    settings.width = settings.height = 0;
    settings.background = {};
    settings.time = 0;
    return settings;
}

}  // namespace

void ImpostorPictures::startFrame(Collector& collector) {
    FrameSettings settings = settingsOfPictures(collector.settings());
    const bool isOutdated = settings != settings_;
    if (isOutdated || keptTexels_ > 2 * mostTexels || pictures_.size() > 2 * mostPictures) {
        std::erase_if(pictures_, [&](const auto& each) {
            const Picture& picture = each.second;
            if (!isOutdated && picture.lastFrame == frame_) return false;
            collector.retire(picture.state);
            collector.retire(picture.texture);
            keptTexels_ -= picture.texels;
            return true;
        });
    }
    settings_ = std::move(settings);
    shown_ = {};
    ++frame_;
}

void ImpostorPictures::redrawAll() {
    for (auto& [key, picture] : pictures_) picture.isDrawn = false;
}

ImpostorPictures::Picture* ImpostorPictures::pictureFor(const Ref<const void>& subject, std::uint64_t key, int size) {
    const auto known = pictures_.find({subject.get(), key});
    if (known != pictures_.end() && known->second.lastFrame == frame_) return &known->second;
    const std::size_t texels = static_cast<std::size_t>(size) * static_cast<std::size_t>(size);
    if (shown_.pictures == mostPictures || shown_.texels + texels > mostTexels) return nullptr;
    shown_ = {shown_.pictures + 1, shown_.texels + texels};

    Picture& picture = pictures_[{subject.get(), key}];
    if (!picture.texture) {
        const auto texture = make<Texture2D>();
        texture->width = texture->height = size;
        texture->minFilter = GlEnum::Linear;
        texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;
        picture = {subject, texture, spriteStateFor(texture), texels};
        keptTexels_ += texels;
    }
    picture.lastFrame = frame_;
    return &picture;
}

}  // namespace osgserial::gl
