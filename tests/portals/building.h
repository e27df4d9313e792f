#pragma once

// Buildings for the portal manager. A room is 10 by 10 and 4 high; room "2,1" has its middle at x = 20, y = 10.

#include <osgserial/portal/portal_manager.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <random>

#include "support/scenes.h"

namespace osgserial::test {

using ZoneNames = std::vector<std::string>;

/// The same numbers with every standard library.
class Chance {
public:
    explicit Chance(std::uint32_t seed) : engine_(seed) {}

    double between(double low, double high) { return low + (high - low) * static_cast<double>(engine_()) / 0x1p32; }
    Vec3d within(const BoundingBoxd& box);
    Vec3d direction() { return normalized(within({{-1, -1, -1}, {1, 1, 1}})); }
    const auto& among(const auto& choices) { return choices[engine_() % choices.size()]; }

private:
    std::mt19937 engine_;
};

/// Across the x axis, around the point.
portal::Quad quadAcrossX(const Vec3d& middle, double width, double height);
BoundingBoxd cubeAround(const Vec3d& middle, double side);

/// Add the parts, then ask for the manager.
class Building {
public:
    struct Grid {
        int columns = 1;
        int rows = 1;
        double doorWidth = 1.5;
        double inset = 0;  ///< Of the enclosures, from the middle of the walls. Those are 0.4 thick.
        int cratesPerRoom = 0;
    };

    Building();

    /// Rooms with solid walls, floors and ceilings. Neighbours have a door, and so has the first to the outside.
    void addGrid(const Grid& grid, Chance& chance);
    Ref<portal::Zone> addZone(const std::string& name, const std::optional<portal::Figure>& enclosure);
    /// Returns the transform above the twins.
    Ref<MatrixTransform> addPortals(const std::string& from, const std::string& to, const portal::Figure& figure);
    Ref<MatrixTransform> addBlock(const BoundingBoxd& box);
    Ref<MatrixTransform> addCrate(const Vec3d& middle) { return addBlock(cubeAround(middle, 0.5)); }
    Ref<MatrixTransform> addLight(const Vec4f& position);
    Ref<MatrixTransform> add(const Ref<Node>& node, const Matrix& matrix = {});

    portal::PortalManager& manager();
    /// The first object below a transform.
    const Instance& objectOf(const Ref<MatrixTransform>& transform);
    std::string homeOf(const Ref<MatrixTransform>& transform) { return manager().homeOf(objectOf(transform)); }
    ZoneNames zonesVisitedBy(const Ref<MatrixTransform>& transform) {
        return manager().zonesVisitedBy(objectOf(transform));
    }
    bool shows(const View& view, const Ref<MatrixTransform>& transform);

    const Ref<MatrixTransform> root = make<MatrixTransform>();
    std::vector<Ref<MatrixTransform>> doors, crates;

private:
    void addWall(const Vec3d& foot, bool isAcrossX, const ZoneNames& joined, double doorWidth, Chance& chance);

    Ref<Node> cube_;
    std::optional<ManagedScene> scene_;
};

portal::Portal& portalBelow(const Ref<MatrixTransform>& door, std::size_t which = 0);
std::size_t countCalled(const std::string& name, const Visibility& visibility);

}  // namespace osgserial::test
