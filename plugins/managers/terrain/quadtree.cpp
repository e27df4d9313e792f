#include "quadtree.h"

#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/levels_by_error.h>

#include <algorithm>

#include "appearance.h"
#include "patch_mesh.h"

namespace osgserial::land {
namespace {

// Looking into a hole, one would see the skirts that hang below the ground. So after all that is opaque, the lids mark
// a bit of the stencil without being seen, and then the skirts are drawn where there is no mark.
constexpr std::int32_t holeMark = 0x80;
constexpr std::int32_t lidBin = 1, skirtBin = 2;

Ref<StateSet> stencilledIn(std::int32_t bin, CompareFunction function, StencilOperation whereSeen) {
    const auto stencil = make<Stencil>();
    stencil->function = function;
    stencil->referenceValue = holeMark;
    stencil->functionMask = stencil->writeMask = holeMark;
    stencil->onDepthPass = whereSeen;
    auto state = make<StateSet>();
    state->modes = {{GlEnum::StencilTest}};
    state->attributes = {{stencil}};
    state->renderBinMode = StateSet::RenderBinMode::Use;
    state->binName = "RenderBin";
    state->binNumber = bin;
    return state;
}

Ref<StateSet> makeLidState() {
    const auto noColor = make<ColorMask>();
    noColor->red = noColor->green = noColor->blue = noColor->alpha = false;
    const auto noDepth = make<Depth>();
    noDepth->writeMask = false;
    Ref<StateSet> state = stencilledIn(lidBin, CompareFunction::Always, StencilOperation::Replace);
    state->attributes.insert(state->attributes.end(), {{noColor}, {noDepth}});
    return state;
}

class QuadtreeMaker {
public:
    QuadtreeMaker(const Tile& tile, const World& world, double pixelSize)
        : surface_{tile}, layout_(tile.layout), pixelError_(world.pixelError), unseenError_(pixelError_ * pixelSize) {}

    /// A leaf has every level from the least batch to the greatest. Any other node has the least, and its quarters.
    /// Either ends at the first level that is good enough.
    Ref<LevelsByError> nodeFor(const Patch& patch) {
        auto levels = make<LevelsByError>();
        levels->pixelError = pixelError_;
        int stride = patch.cells / (layout_.minBatch - 1);
        addLevel(*levels, patch, stride);
        const auto needsMore = [&] { return levels->errors.back() >= unseenError_; };
        if (patch.cells < layout_.maxBatch) {
            while (stride > 1 && needsMore()) addLevel(*levels, patch, stride /= 2);
        } else if (needsMore()) {
            const auto quarters = make<Group>();
            for (int which = 0; which < 4; ++which) quarters->children.push_back(nodeFor(patch.quarter(which)));
            levels->children.push_back(quarters);
            levels->errors.push_back(0);
        }
        std::ranges::reverse(levels->children);
        std::ranges::reverse(levels->errors);
        return levels;
    }

private:
    /// Batches of one size without holes all have the same.
    void shareIndices(Ref<PrimitiveSet>& set) {
        const auto own = as<DrawElementsUShort>(set);
        const Ref<DrawElementsUShort>& first = indicesByCount_.try_emplace(own->indices.size(), own).first->second;
        if (first->indices == own->indices) set = first;
    }

    void addLevel(LevelsByError& levels, const Patch& patch, int stride) {
        const PatchMesh mesh = meshOf(surface_, patch, stride);
        const auto level = make<Group>();
        const auto add = [&](const std::vector<Ref<Geometry>>& batches, const Ref<StateSet>& state) {
            for (const Ref<Geometry>& batch : batches) {
                batch->stateSet = state;
                shareIndices(batch->primitiveSets.front());
                level->children.push_back(batch);
            }
        };
        add(mesh.ground, nullptr);
        add(mesh.lids, lidState_);
        add(mesh.skirts, skirtState_);
        levels.children.push_back(level);
        levels.errors.push_back(mesh.error);
    }

    Surface surface_;
    Layout layout_;
    double pixelError_;
    double unseenError_;
    std::map<std::size_t, Ref<DrawElementsUShort>> indicesByCount_;
    Ref<StateSet> lidState_ = makeLidState();
    Ref<StateSet> skirtState_ = stencilledIn(skirtBin, CompareFunction::NotEqual, StencilOperation::Keep);
};

}  // namespace

Ref<Node> quadtreeOf(const Tile& tile, const World& world, double pixelSize) {
    auto placed = make<MatrixTransform>();
    placed->matrix = Matrix::translation(Surface{tile}.origin());
    placed->stateSet = ownStateOf(tile, world, pixelSize);
    placed->children = {QuadtreeMaker(tile, world, pixelSize).nodeFor({{}, tile.layout.cells()})};
    return placed;
}

}  // namespace osgserial::land
