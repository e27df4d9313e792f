#pragma once

// What stands at the fair, in metres. Each is at the origin and faces south.

#include <osgserial/spatial/view.h>

#include "parts.h"

namespace samples {

struct FairPaints {
    Ref<StateSet> red = paint("scarlet", {0.9F, 0.18F, 0.2F, 1});
    Ref<StateSet> cream = paint("cream", {1, 0.96F, 0.86F, 1});
    Ref<StateSet> teal = paint("teal", {0.1F, 0.62F, 0.68F, 1});
    Ref<StateSet> gold = paint("gold", {1, 0.74F, 0.16F, 1});
    Ref<StateSet> navy = paint("navy", {0.1F, 0.14F, 0.32F, 1});
    Ref<StateSet> stone = paint("stone", {0.7F, 0.68F, 0.66F, 1});
};

// rides.cpp: animation paths and a Sequence.
Ref<Node> carousel(const FairPaints& paints);
/// The origin is its hub, which belongs 7.8 above the ground.
Ref<Node> bigWheel(const FairPaints& paints);

// dancer.cpp: a skeleton and a morph, with the clips "Dance" and "Bow".
Ref<Node> dancer(const FairPaints& paints);

// particles.cpp: an emitter and a ready-made effect.
Ref<Node> fountain(const FairPaints& paints);
/// Transforms do not move an effect, so this one is built in its place.
Ref<Node> bonfire(const FairPaints& paints, const Vec3d& place);

// signs.cpp: text, and cameras.
Ref<Node> banner(const FairPaints& paints);
/// A line of text in the corner of the picture, over all else.
Ref<Node> headUpDisplay(std::u32string_view words, float pixels);
/// A board on two posts, whose lower edge is 3 above the ground.
Ref<Node> hoarding(const FairPaints& paints, double width, double height);
/// For the front of a hoarding: shows `subject` as it is seen from `view`.
Ref<Node> liveScreen(Nodes subject, const View& view, float width, float height);

}  // namespace samples
