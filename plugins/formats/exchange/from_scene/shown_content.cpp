#include "from_scene/shown_content.h"

#include <osgserial/land/world.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/lod.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/switch.h>
#include <osgserial/scene/switch_values.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/spatial/custom_drawing.h>
#include <osgserial/spatial/tessellation.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>
#include <osgserial/spatial/visitor.h>

#include <algorithm>

#include <exchange/mesh.h>
#include "../../../managers/terrain/surface.h"

namespace osgserial::exchange {
namespace {

/// Those that are shown together with the finest one that is in the file.
std::vector<bool> finestLevelsOf(const LOD& lod) {
    const std::size_t count = std::min(lod.children.size(), lod.ranges.size());
    const auto coarseness = [&](std::size_t i) {
        return lod.rangeMode == LOD::RangeMode::PixelSizeOnScreen ? -lod.ranges[i].maximum : lod.ranges[i].minimum;
    };
    std::optional<float> finest;
    for (std::size_t i = 0; i < count; ++i) {
        const bool showsSomething = lod.children[i] && lod.ranges[i].minimum < lod.ranges[i].maximum;
        if (showsSomething) finest = std::min(finest.value_or(coarseness(i)), coarseness(i));
    }
    std::vector<bool> isShown(count);
    for (std::size_t i = 0; i < count; ++i) isShown[i] = coarseness(i) == finest.value_or(coarseness(0));
    return isShown;
}

struct ChildChoice {
    std::vector<bool> isShown;
    std::string others;
};

std::optional<ChildChoice> choiceOf(const Node& node) {
    if (const auto* lod = dynamic_cast<const LOD*>(&node))
        return ChildChoice{finestLevelsOf(*lod), "coarser levels of detail"};
    if (const auto* plain = dynamic_cast<const Switch*>(&node)) return ChildChoice{plain->values, "hidden nodes"};
    if (const auto* multi = dynamic_cast<const sim::MultiSwitch*>(&node)) {
        return ChildChoice{activeValuesOf(*multi), "hidden nodes"};
    }
    const auto* sequence = dynamic_cast<const Sequence*>(&node);
    if (sequence == nullptr || sequence->children.empty()) return std::nullopt;
    std::vector<bool> isShown(sequence->children.size());
    isShown[std::min(static_cast<std::size_t>(sequence->begin), isShown.size() - 1)] = true;
    return ChildChoice{isShown, "later frames of sequences"};
}

void addUnreadFiles(const Node& node, Losses& losses) {
    const auto add = [&](const std::vector<std::string>& names, const std::string& className) {
        const auto first = std::ranges::find_if(names, [](const std::string& name) { return !name.empty(); });
        if (first == names.end()) return;
        losses.add(node, className + " nodes' child files", *first);
        losses.advice = "only the inline level was exported, and --lod finest follows the files";
    };
    if (const auto* paged = dynamic_cast<const PagedLOD*>(&node)) add(paged->fileNames, "PagedLOD");
    if (const auto* proxy = dynamic_cast<const ProxyNode*>(&node)) add(proxy->fileNames, "ProxyNode");
    if (const auto* world = dynamic_cast<const land::World*>(&node); world != nullptr && !world->tiles.empty())
        add({world->tiles.begin()->second.fileName}, "World");
}

Ref<Geometry> geometryOfSurface(Surface surface, const Vec4f& color) {
    const auto geometry = make<Geometry>();
    geometry->vertexArray = make<Vec3dArray>(
        mapped(surface.positions, [&](const Vec3f& position) { return inDoubles(position) + surface.origin; }));
    geometry->normalArray = make<Vec3Array>(std::move(surface.normals));
    geometry->colorArray = make<Vec4Array>(std::vector{color}, Array::Binding::Overall);
    geometry->texCoordArrays = {make<Vec2Array>(std::move(surface.texCoords))};
    geometry->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, std::move(surface.indices))};
    return geometry;
}

Ref<Texture2D> drapeOf(Ref<Image> image) {
    auto texture = make<Texture2D>();
    texture->image = std::move(image);
    texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;
    texture->maxAnisotropy = 16;
    texture->resizeNonPowerOfTwoHint = false;
    return texture;
}

/// Its drawing has all levels of detail, skirts and shaders.
Ref<Geometry> finestGeometryOf(const land::Tile& tile) {
    requireValid(tile);
    const land::Surface ground{tile};
    const Ref<Image>& map = tile.colorMap ? tile.colorMap : tile.compositeMap;
    const int size = tile.layout.size;
    // The middles of a map's outer texels lie on the tile's border.
    const auto along = [&](int sample, int texels) {
        return static_cast<float>((0.5 + (texels - 1.0) * sample / (size - 1)) / std::max(texels, 1));
    };
    Surface surface;
    surface.origin = ground.origin();
    for (int row = 0; row < size; ++row) {
        for (int column = 0; column < size; ++column) {
            const double spacing = tile.layout.spacing;
            surface.positions.push_back(inFloats(Vec3d{column * spacing, row * spacing, tile.height(column, row)}));
            surface.normals.push_back(inFloats(ground.normalAt(column, row)));
            surface.texCoords.push_back(map ? Vec2f{along(column, map->width), along(row, map->height)} : Vec2f());
            if (std::max(column, row) == size - 1 || ground.coverOf(column, row) != land::Cover::Ground) continue;
            for (const int step : {0, 1, size + 1, 0, size + 1, size})
                surface.indices.push_back(static_cast<std::uint32_t>(row * size + column + step));
        }
    }
    Ref<Geometry> geometry = geometryOfSurface(std::move(surface), {1, 1, 1, 1});
    if (!map) return geometry;
    geometry->stateSet = make<StateSet>();
    geometry->stateSet->textureModes = {{{GlEnum::Texture2D}}};
    geometry->stateSet->textureAttributes = {{{drapeOf(map)}}};
    return geometry;
}

/// Drapes the first image layer.
Ref<StateSet> stateOfTile(const terrain::TerrainTile& tile, Losses& losses) {
    const auto state = make<StateSet>();
    for (const terrain::TerrainTile::ColorLayer& entry : tile.colorLayers) {
        const auto layer = as<terrain::ImageLayer>(entry.layer);
        if (!layer || !layer->image || !state->textureModes.empty()) {
            if (entry.layer) losses.add(*entry.layer, "colour layers of terrain other than the first image");
            continue;
        }
        const auto texture = drapeOf(layer->image);
        texture->minFilter = layer->minFilter;
        texture->magFilter = layer->magFilter;
        const auto placement = make<TexMat>();
        if (const terrain::Locator* ground = locatorOf(tile); ground != nullptr && layer->locator)
            placement->matrix = ground->transform * inverseOf(layer->locator->transform).value_or(Matrix());
        state->textureModes = {{{GlEnum::Texture2D}}};
        state->textureAttributes = {{{texture}, {placement}}};
    }
    return state;
}

}  // namespace

std::vector<ShownChild> shownChildrenOf(const Node& node, Losses& losses) {
    addUnreadFiles(node, losses);
    std::vector<ShownChild> children;
    if (const auto* tile = dynamic_cast<const land::Tile*>(&node)) {
        children.push_back({finestGeometryOf(*tile)});
    } else if (const auto* custom = dynamic_cast<const CustomDrawing*>(&node)) {
        children.push_back({custom->drawing()});
    } else if (const auto* billboard = dynamic_cast<const Billboard*>(&node)) {
        for (std::size_t i = 0; i < billboard->drawables.size(); ++i)
            children.push_back(
                {billboard->drawables[i], i < billboard->positions.size() ? billboard->positions[i] : Vec3d()});
    } else if (const std::optional<ChildChoice> choice = choiceOf(node)) {
        const std::vector<Ref<Node>>& all = static_cast<const Group&>(node).children;
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (i < choice->isShown.size() && choice->isShown[i]) {
                children.push_back({all[i]});
            } else if (all[i]) {
                losses.add(*all[i], choice->others);
            }
        }
    } else {
        children = mapped(childrenOf(node), [](const Ref<Node>& child) { return ShownChild{child}; });
    }
    std::erase_if(children, [&](const ShownChild& child) {
        if (child.node && child.node->nodeMask == 0) losses.add(*child.node, "hidden nodes");
        return !child.node || child.node->nodeMask == 0;
    });
    return children;
}

Ref<Geometry> tessellatedGeometryOf(const Node& node, const terrain::Terrain* terrain, Losses& losses) {
    if (const auto* drawable = dynamic_cast<const ShapeDrawable*>(&node); drawable != nullptr && drawable->shape)
        return geometryOfSurface(tessellate(*drawable->shape, drawable->tessellationHints.get()), drawable->color);
    const auto* tile = dynamic_cast<const terrain::TerrainTile*>(&node);
    if (tile == nullptr) return nullptr;
    Ref<Geometry> geometry = geometryOfSurface(tessellate(*tile, terrain), {1, 1, 1, 1});
    geometry->stateSet = stateOfTile(*tile, losses);
    return geometry;
}

bool isOutsideTheWorld(const Node& node) {
    const auto* camera = dynamic_cast<const Camera*>(&node);
    return dynamic_cast<const Projection*>(&node) != nullptr ||
           (camera != nullptr && (isAbsolute(node) || !camera->attachments.empty()));
}

bool hasPlaceInModel(const Node& node) {
    static constexpr const std::type_info* classes[] = {&typeid(Geometry),
                                                        &typeid(Geode),
                                                        &typeid(Group),
                                                        &typeid(MatrixTransform),
                                                        &typeid(PagedLOD),
                                                        &typeid(LOD),
                                                        &typeid(Node),
                                                        &typeid(Transform),
                                                        &typeid(PositionAttitudeTransform),
                                                        &typeid(ProxyNode),
                                                        &typeid(Switch),
                                                        &typeid(Sequence),
                                                        &typeid(ShapeDrawable),
                                                        &typeid(sim::MultiSwitch),
                                                        &typeid(terrain::TerrainTile),
                                                        &typeid(animation::Skeleton),
                                                        &typeid(animation::Bone),
                                                        &typeid(animation::RigGeometry),
                                                        &typeid(animation::MorphGeometry)};
    return !node.provenance.standsFor &&
           std::ranges::any_of(classes, [&](const std::type_info* each) { return *each == typeid(node); });
}

}  // namespace osgserial::exchange
