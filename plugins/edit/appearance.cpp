// The small repairs that osgconv offers.

#include <osgserial/assets/raster.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/texture.h>

#include <algorithm>

#include "mesh.h"
#include "operations.h"

namespace osgserial::edit {
namespace {

bool hasOnlyOpaqueTextures(const EditedScene& work, const StateSet& state) {
    bool hasTexture = false;
    for (const auto& unit : state.textureAttributes) {
        for (const StateSet::AttributeEntry& entry : unit) {
            if (!as<Texture>(entry.attribute)) continue;
            const auto flat = as<Texture2D>(entry.attribute);
            const Ref<Image> pixels = flat && flat->image ? work.pictureOf(flat->image).pixels : nullptr;
            const auto raster = pixels ? Raster::of(*pixels, work.context.limits.maxImageBytes) : std::nullopt;
            if (!raster || !raster->isOpaque()) return false;
            hasTexture = true;
        }
    }
    return hasTexture;
}

}  // namespace

void makeOpaque(const EditedScene& work, MakeOpaque which) {
    const auto isBlending = [](const StateSet::ModeEntry& entry) { return entry.mode == GlEnum::Blend; };
    const auto isBlendFunction = [](const StateSet::AttributeEntry& entry) {
        return entry.attribute && isExactly<BlendFunc>(*entry.attribute);
    };
    for (const Ref<StateSet>& state : work.all<StateSet>()) {
        const bool isSorted = state->renderingHint == StateSet::transparentBin || state->binName == "DepthSortedBin";
        if (!isSorted && std::ranges::none_of(state->modes, isBlending)) continue;
        if (which == MakeOpaque::WithOpaqueTextures && !hasOnlyOpaqueTextures(work, *state)) continue;
        std::erase_if(state->modes, isBlending);
        std::erase_if(state->attributes, isBlendFunction);
        state->renderingHint = StateSet::defaultBin;
        state->renderBinMode = StateSet::RenderBinMode::Inherit;
        state->binNumber = 0;
        state->binName.clear();
    }
}

void setOverallNormals(const EditedScene& work) {
    Skipped skipped;
    for (const Ref<Geometry>& mesh : work.plainMeshes(skipped)) {
        setAttribute(*mesh, Geometry::Attribute::Normal,
                     make<Vec3Array>(std::vector<Vec3f>{{0, 0, 1}}, Array::Binding::Overall));
    }
    skipped.report("normals not replaced", work.context);
}

void addMissingColors(const EditedScene& work) {
    for (const Ref<Geometry>& mesh : work.all<Geometry>()) {
        if (viewOf(mesh->colorArray.get()).value_or(ArrayView()).size > 0) continue;
        setAttribute(*mesh, Geometry::Attribute::Color,
                     make<Vec4Array>(std::vector<Vec4f>{{1, 1, 1, 1}}, Array::Binding::Overall));
    }
}

}  // namespace osgserial::edit
