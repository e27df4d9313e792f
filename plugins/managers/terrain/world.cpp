#include <osgserial/core/error.h>
#include <osgserial/spatial/bounds.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>

#include "appearance.h"
#include "quadtree.h"
#include "slots.h"

namespace osgserial::land {
namespace {

/// Null if it cannot be had.
Ref<Tile> tileInSlot(const World& world, const Vec2i& slot) {
    const World::Entry& entry = world.tiles.at(slot);
    const Ref<Node> page = entry.unsaved ? entry.unsaved : world.loadTile ? world.loadTile(slot) : nullptr;
    return page ? asTileOf(world, page, slot) : nullptr;
}

/// Around all of the ray that lies in the box, as seen from above.
BoundingBoxd planOfPassage(const Ray& ray, const BoundingBoxd& box) {
    const Vec3d farCorner{ray.direction.x > 0 ? box.maximum.x : box.minimum.x,
                          ray.direction.y > 0 ? box.maximum.y : box.minimum.y,
                          ray.direction.z > 0 ? box.maximum.z : box.minimum.z};
    double last = ray.end;
    for (const auto axis : {&Vec3d::x, &Vec3d::y, &Vec3d::z}) {
        if (ray.direction.*axis != 0) last = std::min(last, (farCorner.*axis - ray.origin.*axis) / ray.direction.*axis);
    }
    const Vec3d end = ray.at(std::max(last, 0.0));
    return {{std::min(ray.origin.x, end.x), std::min(ray.origin.y, end.y), 0},
            {std::max(ray.origin.x, end.x), std::max(ray.origin.y, end.y), 0}};
}

}  // namespace

void requireValid(const World& world) {
    requireValid(world.layout);
    const auto require = [](bool holds, const char* rule) {
        if (!holds) throw Error(ErrorCode::Malformed, rule);
    };
    require(world.layers.size() <= World::mostLayers, "a world has at most four layers");
    for (const Ref<Layer>& layer : world.layers)
        require(layer && layer->size > 0 && std::isnormal(layer->size), "each layer needs a size above 0");
    require(world.loadRadius >= 0 && world.holdRadius >= world.loadRadius,
            "the load radius must be from 0 to the hold radius");
    require(world.pixelError >= 0 && world.compositeDistance >= 0,
            "the pixel error and the composite distance must be 0 or more");
    require(world.sun == Vec3d() || (isFinite(world.sun) && world.sun.z > 0), "the sun must stand above the horizon");
    require(isEmpty(world.extent) || isFinite(world.extent.maximum - world.extent.minimum),
            "the world's extent must be finite");
}

PageGrid World::grid() const {
    const double width = (layout.size - 1.0) * layout.spacing;
    return {.slotSize = {width, width},
            .loadRadius = loadRadius,
            .holdRadius = holdRadius,
            .extent = extent,
            .finestDetail = layout.spacing / 2};
}

std::string World::fileOf(const Vec2i& slot) const {
    const auto entry = tiles.find(slot);
    return entry != tiles.end() ? entry->second.fileName : "";
}

Ref<Node> World::unsavedPage(const Vec2i& slot) const {
    const auto entry = tiles.find(slot);
    return entry != tiles.end() ? entry->second.unsaved : nullptr;
}

std::optional<Vec2d> World::heightsOf(const Vec2i& slot) const {
    const auto entry = tiles.find(slot);
    if (entry == tiles.end()) return std::nullopt;
    return Vec2d{entry->second.heights.x, entry->second.heights.y};
}

Ref<StateSet> World::pageState() const {
    requireValid(*this);
    return sharedStateOf(*this);
}

Ref<Node> World::contentOf(const Vec2i& slot, const Ref<Node>& page) const {
    Ref<Tile> tile = asTileOf(*this, page, slot);
    requireValid(*tile);
    if (holesAreOpen || tile->holes.empty()) return tile;
    tile = make<Tile>(*tile);
    tile->holes.clear();
    return tile;
}

Ref<Node> World::drawingOf(const Ref<Node>& page, double pixelSize) const {
    const Ref<Tile> tile = asTileOf(*this, page, std::nullopt);
    auto shown = make<Group>();
    shown->nodeMask = tile->nodeMask;
    shown->stateSet = tile->stateSet;
    shown->children = {quadtreeOf(*tile, *this, pixelSize)};
    return shown;
}

std::vector<std::string*> World::storedFileNames() {
    std::vector<std::string*> names;
    names.reserve(tiles.size());
    for (auto& [slot, entry] : tiles) names.push_back(&entry.fileName);
    return names;
}

BoundingBoxd World::bounds() const {
    requireValid(*this);
    if (isEmpty(extent)) return {};
    const Vec3d spare = Vec3d{1, 1, 1} * (layout.spacing * 1e-9);  // Level ground has no depth to be hit in.
    return {extent.minimum - spare, extent.maximum + spare};
}

std::optional<Collider::Hit> World::intersect(const Ray& ray) const {
    std::multimap<double, Vec2i> alongTheRay;
    for (const Vec2i& slot : slotsUnder(*this, planOfPassage(ray, bounds()))) {
        if (const std::optional<double> place = firstHit(ray, boxOfSlot(*this, slot)))
            alongTheRay.emplace(*place, slot);
    }
    std::optional<Hit> nearest;
    for (const auto& [place, slot] : alongTheRay) {
        if (nearest && nearest->place < place) break;
        const Ref<Tile> tile = tileInSlot(*this, slot);
        const std::optional<Hit> hit = tile ? Surface{*tile, holesAreOpen}.intersect(ray) : std::nullopt;
        if (hit && (!nearest || hit->place < nearest->place)) nearest = hit;
    }
    return nearest;
}

bool World::anyTriangle(const BoundingBoxd& box, const std::function<bool(const Triangle&)>& accepts) const {
    if (isEmpty(bounds())) return false;
    return std::ranges::any_of(slotsUnder(*this, box), [&](const Vec2i& slot) {
        const Ref<Tile> tile = touches(box, boxOfSlot(*this, slot)) ? tileInSlot(*this, slot) : nullptr;
        return tile && Surface{*tile, holesAreOpen}.anyTriangle(box, accepts);
    });
}

}  // namespace osgserial::land
