#include "props.h"

#include <osgserial/scene/geometry.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/vectors.h>

#include <functional>
#include <numbers>

#include "relief.h"

namespace landscape {
namespace {

constexpr double fullTurn = 2 * std::numbers::pi;

struct Corner {
    Vec3d point;
    Vec3d color;
};

/// Flat triangles between the corners of a grid, whose columns and rows go anticlockwise as seen from outside.
Ref<Geometry> sheet(const std::string& name, int columns, int rows, const std::function<Corner(int, int)>& cornerAt) {
    std::vector<Vec3f> points, normals, colors;
    const auto addTriangle = [&](const Corner& a, const Corner& b, const Corner& c) {
        const Vec3d normal = normalized(cross(b.point - a.point, c.point - a.point));
        if (normal == Vec3d()) return;
        for (const Corner& corner : {a, b, c}) {
            points.push_back(inFloats(corner.point));
            normals.push_back(inFloats(normal));
            colors.push_back(inFloats(corner.color));
        }
    };
    for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
            addTriangle(cornerAt(column, row), cornerAt(column + 1, row), cornerAt(column + 1, row + 1));
            addTriangle(cornerAt(column, row), cornerAt(column + 1, row + 1), cornerAt(column, row + 1));
        }
    }
    const auto triangles = make<DrawArrays>();
    triangles->mode = PrimitiveSet::Mode::Triangles;
    triangles->count = static_cast<std::int32_t>(points.size());
    auto mesh = make<Geometry>();
    mesh->name = name;
    mesh->vertexArray = make<Vec3Array>(points);
    mesh->normalArray = make<Vec3Array>(normals);
    mesh->colorArray = make<Vec3Array>(colors);
    mesh->primitiveSets = {triangles};
    return mesh;
}

Ref<Geometry> pine(const Vec3d& green) {
    constexpr int sides = 6;
    const std::vector<Vec2d> outline{{0.04, -0.1}, {0.03, 0.16}, {0.25, 0.13}, {0.1, 0.45},
                                     {0.18, 0.42}, {0.06, 0.7},  {0.11, 0.68}, {0, 1}};
    return sheet("pine", sides, static_cast<int>(outline.size()) - 1, [&](int side, int ring) {
        const auto [radius, z] = outline[static_cast<std::size_t>(ring)];
        const double angle = fullTurn * side / sides;
        return Corner{{radius * std::cos(angle), radius * std::sin(angle), z},
                      ring < 2 ? Vec3d{0.22, 0.15, 0.1} : green * (ring % 2 == 0 ? 1.1 : 0.75)};
    });
}

}  // namespace

Ref<Node> cave(const Noise& noise) {
    struct Ring {
        double widening, depth, brightness;
    };
    // From the far end of the tunnel, out over the lip, and back into the cliff.
    const std::vector<Ring> rings{{-3, 48, 0},  {-3, 36, 0},  {-1, 22, 0.04}, {0, 11, 0.14}, {0, 3, 0.35}, {0, -4, 0.7},
                                  {1.8, -7, 1}, {5, -6.5, 1}, {8, -3, 1},     {10.5, 2, 1},  {12, 12, 1}};
    constexpr int steps = 15;
    const int last = static_cast<int>(rings.size()) - 1;
    auto whole = make<Group>();
    whole->name = "cave";
    whole->children.push_back(sheet("arch", last, steps, [&](int number, int step) {
        if (number == 0) return Corner{{0, rings.front().depth, Cave::floor - 1}, {}};
        const Ring& ring = rings[static_cast<std::size_t>(number)];
        const double angle = fullTurn / 2 * step / steps,
                     widening = ring.widening + 1.7 * noise.random(number, step) - 0.8;
        const double rise = (Cave::height + widening) * std::sin(angle) - 1;
        return Corner{{(Cave::halfWidth + widening) * std::cos(angle),
                       ring.depth + rise / Cave::steepness + 2 * noise.random(step, number + 50), Cave::floor + rise},
                      Vec3d{0.5, 0.48, 0.45} * (ring.brightness * (0.85 + 0.3 * noise.random(step, number + 90)))};
    }));
    whole->children.push_back(sheet("floor", 1, 10, [](int side, int step) {
        return Corner{{(2 * side - 1) * (Cave::halfWidth + 5), 6.0 * step - 1, Cave::floor - 0.05},
                      Vec3d{0.5, 0.45, 0.36} * std::pow(0.4, step)};
    }));
    return whole;
}

Ref<Node> forest(const Noise& noise) {
    constexpr int reach = 64;
    constexpr double gap = 13;
    const std::array kinds{pine({0.15, 0.29, 0.14}), pine({0.2, 0.33, 0.13}), pine({0.13, 0.25, 0.16})};
    auto trees = make<Group>();
    trees->name = "forest";
    trees->stateSet = make<StateSet>();
    trees->stateSet->modes = {{GlEnum::Normalize}};
    for (int row = -reach; row <= reach; ++row) {
        for (int column = -reach; column <= reach; ++column) {
            const auto dice = [&](int which) { return noise.other(30 + which).random(column, row); };
            const double x = (column + dice(0)) * gap, y = (row + dice(1)) * gap, z = heightAt(noise, x, y);
            const double slope = std::hypot(heightAt(noise, x + 1, y) - z, heightAt(noise, x, y + 1) - z);
            const double density = ramp(-0.1, 0.35, noise.other(39).layered(x / 170, y / 170, 2)) * ramp(190, 110, z);
            if (z < waterLevel + 3 || slope > 0.7 || std::hypot(x, y + 20) < 55 || dice(2) > density) continue;
            const auto tree = make<PositionAttitudeTransform>();
            tree->position = {x, y, z};
            tree->scale = Vec3d{1, 1, 1} * (11 + 10 * dice(3));
            tree->children = {kinds[static_cast<std::size_t>(dice(4) * kinds.size())]};
            trees->children.push_back(tree);
        }
    }
    return trees;
}

Ref<Node> lake(const Noise& noise) {
    return sheet("lake", 56, 42, [&](int column, int row) {
        const double x = -530 + 15.0 * column, y = -485 + 15.0 * row;
        const double shallowness = ramp(-13, 2, heightAt(noise, x, y));
        return Corner{{x, y, waterLevel}, Vec3d{0.1, 0.27, 0.43} + Vec3d{0.2, 0.3, 0.12} * shallowness};
    });
}

}  // namespace landscape
