#pragma once

#include <functional>
#include <unordered_set>

#include "collecting/draw_list.h"
#include "drawing/textures.h"

namespace osgserial::gl {

/// The textures and images that stages draw into. No method expects a State to be applied, except noteUse().
class Targets {
public:
    Targets(Textures& textures, Problems& problems) : textures_(textures), problems_(problems) {}

    /// Starts a frame: makes room for its attachments, and frees those that nothing else refers to any more.
    void prepare(const DrawList& list);

    /// Calls `draw` with the stage's attachments bound, unless they are unusable. The framebuffers that were bound
    /// before are bound afterwards.
    void drawInto(const Stage& stage, const std::function<void()>& draw);

    void noteUse(const Texture& texture, const Textures::Entry& entry);
    /// Whether something in this frame has shown a target before it was drawn, and so needs to be drawn again.
    bool wereUsedTooEarly() const { return wereUsedTooEarly_; }

private:
    struct Held {
        Ref<const Object> object;
        double texels = 0;
    };

    void freeOrphans();
    void makeRoom(const Camera::Attachment& attachment, const Vec2i& viewportSize);
    /// Empty if the stage cannot be drawn, which is reported.
    std::optional<Vec2i> claimPixelsFor(const Stage& stage);
    void publish(const Camera::Attachment& attachment, const Stage& stage);

    Textures& textures_;
    Problems& problems_;
    std::unordered_map<const Object*, Held> held_;
    std::unordered_set<const Object*> awaited_;  ///< Not yet drawn in this frame.
    double heldTexels_ = 0;
    double drawnPixels_ = 0;  ///< In this frame.
    bool wereUsedTooEarly_ = false;
};

}  // namespace osgserial::gl
