#include "particles/sprite_mesh.h"

#include <osgserial/math/box_probes.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/spatial/transforms.h>

namespace osgserial::gl {
namespace {

/// With the depth test that is in force.
const StateSet& stateKeepingDepths(const State& inherited) {
    static const auto states = [] {
        std::array<StateSet, 8> made;
        for (std::size_t i = 0; i < made.size(); ++i) {
            const auto depth = make<Depth>();
            depth->function = static_cast<CompareFunction>(static_cast<std::size_t>(CompareFunction::Never) + i);
            depth->writeMask = false;
            made[i].attributes = {{depth, StateFlags::isProtected}};
        }
        return made;
    }();
    CompareFunction function = CompareFunction::Less;
    for (const auto& setting : inherited.attributes) {
        if (const auto* depth = dynamic_cast<const Depth*>(setting.value)) function = depth->function;
    }
    return states[static_cast<std::size_t>(function) % states.size()];
}

const StateSet& stateKeepingColors() {
    static const StateSet state = [] {
        const auto mask = make<ColorMask>();
        mask->red = mask->green = mask->blue = mask->alpha = false;
        StateSet made;
        made.attributes = {{mask, StateFlags::isProtected}};
        return made;
    }();
    return state;
}

}  // namespace

void SpriteMesh::add(std::span<const Corner> corners, const Vec4f& color) {
    constexpr double farFromZero = 1e4;
    if (!std::ranges::all_of(corners, [](const Corner& corner) { return isFinite(inFloats(corner.position)); })) return;
    if (positions_.empty() && lengthOf(corners.front().position) > farFromZero) origin_ = corners.front().position;
    const auto first = static_cast<std::uint32_t>(positions_.size());
    std::vector<std::uint32_t>& indices = indices_[std::min(corners.size(), indices_.size()) - 1];
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
        const Vec3d position = corners[i].position - origin_;
        enclose(box_, {position, position});
        positions_.push_back(inFloats(position));
        texCoords_.push_back(corners[i].texCoord);
        colors_.push_back(color);
        if (i > 2) indices.insert(indices.end(), {first, first + i - 1});
        indices.push_back(first + i);
    }
}

void SpriteMesh::collect(Collector& collector, CullState inner, bool fillsDepthsAfterwards) && {
    if (positions_.empty()) return;
    const auto geometry = make<Geometry>();
    geometry->useDisplayList = false;
    geometry->vertexArray = make<Vec3Array>(std::move(positions_));
    geometry->colorArray = make<Vec4Array>(std::move(colors_));
    geometry->texCoordArrays = {make<Vec3Array>(std::move(texCoords_))};
    constexpr std::array modes{PrimitiveSet::Mode::Points, PrimitiveSet::Mode::Lines, PrimitiveSet::Mode::Triangles};
    for (std::size_t i = 0; i < modes.size(); ++i) {
        if (!indices_[i].empty())
            geometry->primitiveSets.push_back(make<DrawElementsUInt>(modes[i], std::move(indices_[i])));
    }
    collector.retire(geometry);

    inner.setModelView(Matrix::translation(origin_) * inner.modelView);
    const auto collectIn = [&](const StateSet& state) {
        CullState pass = inner;
        collector.enterState(state, pass);
        collector.addItem(*geometry, box_, pass);
    };
    collectIn(stateKeepingDepths(*inner.state));
    if (fillsDepthsAfterwards) collectIn(stateKeepingColors());
}

}  // namespace osgserial::gl
