#include "building.h"

#include <osgserial/scene/lighting.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/shape.h>

#include <algorithm>

namespace osgserial::test {

Vec3d Chance::within(const BoundingBoxd& box) {
    const auto& [low, high] = box;
    return {between(low.x, high.x), between(low.y, high.y), between(low.z, high.z)};
}

portal::Quad quadAcrossX(const Vec3d& middle, double width, double height) {
    const auto corner = [&](double y, double z) { return middle + Vec3d{0, y * width, z * height}; };
    return {corner(-0.5, -0.5), corner(0.5, -0.5), corner(0.5, 0.5), corner(-0.5, 0.5)};
}

BoundingBoxd cubeAround(const Vec3d& middle, double side) {
    const Vec3d half = Vec3d{side, side, side} * 0.5;
    return {middle - half, middle + half};
}

Building::Building() {
    const auto shape = make<Box>();
    shape->halfLengths = {0.5, 0.5, 0.5};
    const auto drawable = make<ShapeDrawable>();
    drawable->shape = shape;
    cube_ = drawable;
    addZone("outside", std::nullopt);
}

void Building::addGrid(const Grid& grid, Chance& chance) {
    const auto nameOf = [](int column, int row) { return std::to_string(column) + "," + std::to_string(row); };
    for (int column = 0; column < grid.columns; ++column) {
        for (int row = 0; row < grid.rows; ++row) {
            const std::string name = nameOf(column, row);
            const Vec3d floor{10.0 * column, 10.0 * row, 0};
            const auto span = [&](double reach, double bottom, double top) {
                return BoundingBoxd{floor + Vec3d{-reach, -reach, bottom}, floor + Vec3d{reach, reach, top}};
            };
            addZone(name, span(5 - grid.inset, -0.1, 4.1));
            addBlock(span(5, -0.2, 0));
            addBlock(span(5, 4, 4.2));
            for (int i = 0; i < grid.cratesPerRoom; ++i) crates.push_back(addCrate(chance.within(span(4.4, 0.3, 3))));

            const ZoneNames none, west{name, column > 0 ? nameOf(column - 1, row) : "outside"};
            addWall(floor - Vec3d{5, 0, 0}, true, column > 0 || row == 0 ? west : none, grid.doorWidth, chance);
            addWall(floor - Vec3d{0, 5, 0}, false, row > 0 ? ZoneNames{name, nameOf(column, row - 1)} : none,
                    grid.doorWidth, chance);
            if (column + 1 == grid.columns) addWall(floor + Vec3d{5, 0, 0}, true, none, 0, chance);
            if (row + 1 == grid.rows) addWall(floor + Vec3d{0, 5, 0}, false, none, 0, chance);
        }
    }
}

void Building::addWall(const Vec3d& foot, bool isAcrossX, const ZoneNames& joined, double doorWidth, Chance& chance) {
    const auto at = [&](double along, double across, double z) {
        return foot + (isAcrossX ? Vec3d{across, along, z} : Vec3d{along, across, z});
    };
    const auto addPiece = [&](double from, double to, double bottom) {
        addBlock({at(from, -0.2, bottom), at(to, 0.2, 4)});
    };
    if (joined.empty()) return addPiece(-5, 5, 0);
    const double left = chance.between(-4.5, 4.5 - doorWidth), right = left + doorWidth;
    addPiece(-5, left, 0);
    addPiece(left, right, 2.5);
    addPiece(right, 5, 0);
    addPortals(joined[0], joined[1],
               portal::Quad{at(left, 0, 0), at(right, 0, 0), at(right, 0, 2.5), at(left, 0, 2.5)});
}

Ref<portal::Zone> Building::addZone(const std::string& name, const std::optional<portal::Figure>& enclosure) {
    auto zone = make<portal::Zone>();
    zone->name = name;
    zone->enclosure = enclosure;
    root->children.push_back(zone);
    return zone;
}

Ref<MatrixTransform> Building::addPortals(const std::string& from, const std::string& to,
                                          const portal::Figure& figure) {
    portal::Zone first, second;
    first.name = from;
    second.name = to;
    const auto [there, back] = portal::connect("door " + std::to_string(doors.size()), first, second, figure);
    doors.push_back(add(there));
    doors.back()->children.push_back(back);
    return doors.back();
}

Ref<MatrixTransform> Building::addBlock(const BoundingBoxd& box) {
    return add(cube_,
               scalingMatrix(box.maximum - box.minimum) * Matrix::translation((box.minimum + box.maximum) * 0.5));
}

Ref<MatrixTransform> Building::addLight(const Vec4f& position) {
    const auto source = make<LightSource>();
    const auto light = make<Light>();
    light->position = position;
    source->light = light;
    return add(source);
}

Ref<MatrixTransform> Building::add(const Ref<Node>& node, const Matrix& matrix) {
    auto transform = make<MatrixTransform>();
    transform->matrix = matrix;
    transform->children = {node};
    root->children.push_back(transform);
    return transform;
}

portal::PortalManager& Building::manager() {
    if (!scene_) scene_.emplace(standardRegistry(), root).createManager("portal");
    return dynamic_cast<portal::PortalManager&>(*scene_->findManager("portal1"));
}

const Instance& Building::objectOf(const Ref<MatrixTransform>& transform) {
    return *manager().scene().instancesOf(*transform).front()->children.front();
}

bool Building::shows(const View& view, const Ref<MatrixTransform>& transform) {
    return std::ranges::count(manager().findVisible({view}).objects, &objectOf(transform)) == 1;
}

portal::Portal& portalBelow(const Ref<MatrixTransform>& door, std::size_t which) {
    return dynamic_cast<portal::Portal&>(*door->children.at(which));
}

std::size_t countCalled(const std::string& name, const Visibility& visibility) {
    const auto count = std::ranges::find(visibility.counts, name, &Visibility::Count::name);
    REQUIRE(count != visibility.counts.end());
    return count->value;
}

}  // namespace osgserial::test
