#pragma once

#include <osgserial/scene/texture.h>

#include "collecting/collector.h"

namespace osgserial::gl {

/// The pictures that stand in for impostors, from frame to frame.
class ImpostorPictures {
public:
    /// What one frame may show. Those that it does not show are kept until they are twice as much.
    static constexpr std::size_t mostTexels = std::size_t{1} << 23;
    static constexpr std::size_t mostPictures = 2048;

    struct Picture {
        Ref<const void> subject;  ///< Keeps its address from being used for another.
        Ref<Texture> texture;
        Ref<StateSet> state;
        std::size_t texels = 0;
        std::uint64_t lastFrame = 0;
        bool isDrawn = false;
        std::optional<double> time = {};  ///< When it was drawn, if that may matter.
    };

    void startFrame(Collector& collector);
    /// After a frame that was collected but never painted.
    void redrawAll();

    /// `key` sums up all that the picture depends on. Null if the frame is full, whatever is kept from earlier ones.
    Picture* pictureFor(const Ref<const void>& subject, std::uint64_t key, int size);

private:
    struct Load {
        std::size_t pictures = 0;
        std::size_t texels = 0;
    };

    std::map<std::pair<const void*, std::uint64_t>, Picture> pictures_;
    FrameSettings settings_;
    std::uint64_t frame_ = 0;
    Load shown_;
    std::size_t keptTexels_ = 0;
};

}  // namespace osgserial::gl
