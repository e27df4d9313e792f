#include "workloads.h"

#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/transform.h>

#include <cmath>
#include <random>

namespace osgserial::benchmark {
namespace {

class Noise {
public:
    explicit Noise(std::uint32_t seed) : generator_(seed) {}
    /// From -0.5 to 0.5.
    float operator()() { return static_cast<float>(generator_() >> 8) / (1 << 24) - 0.5F; }

private:
    std::mt19937 generator_;
};

Ref<Geode> grid(std::uint32_t side, Noise& noise) {
    std::vector<Vec3f> vertices;
    std::vector<Vec3f> normals;
    std::vector<Vec2f> texCoords;
    std::vector<std::uint32_t> triangles;
    for (std::uint32_t i = 0; i < side * side; ++i) {
        const std::uint32_t row = i / side;
        const float x = static_cast<float>(i % side) + noise() / 2;
        const float y = static_cast<float>(row) + noise() / 2;
        const Vec2f slope{noise() / 2, noise() / 2};
        vertices.push_back({x, y, 4 * std::sin(x / 14) * std::cos(y / 20) + noise() / 5});
        normals.push_back({slope.x, slope.y, std::sqrt(1 - slope.x * slope.x - slope.y * slope.y)});
        texCoords.push_back({x / static_cast<float>(side), y / static_cast<float>(side)});
        if (row + 1 < side && i % side + 1 < side)
            triangles.insert(triangles.end(), {i, i + 1, i + side, i + 1, i + side + 1, i + side});
    }
    const auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>(std::move(vertices));
    mesh->normalArray = make<Vec3Array>(std::move(normals));
    mesh->texCoordArrays = {make<Vec2Array>(std::move(texCoords))};
    mesh->primitiveSets = {make<DrawElementsUInt>(PrimitiveSet::Mode::Triangles, std::move(triangles))};
    auto geode = make<Geode>();
    geode->drawables = {mesh};
    return geode;
}

Ref<Node> part(std::uint32_t number, Noise& noise) {
    const auto material = make<Material>();
    material->diffuse.front = material->diffuse.back = {0.5F + noise(), 0.5F + noise(), 0.5F + noise(), 1};
    const auto transform = make<MatrixTransform>();
    transform->name = "part " + std::to_string(number);
    transform->matrix.rows[3] = {200.0 * noise(), 200.0 * noise(), 200.0 * noise(), 1};
    transform->stateSet = make<StateSet>();
    transform->stateSet->attributes = {{material}};
    transform->children = {grid(2, noise)};
    return transform;
}

}  // namespace

Ref<Node> scannedSurface(std::uint32_t side, std::uint32_t seed) {
    Noise noise(seed);
    return grid(side, noise);
}

Ref<Node> assembly(std::uint32_t parts) {
    constexpr std::uint32_t partsPerGroup = 200;
    Noise noise(1);
    const auto root = make<Group>();
    Ref<Group> group;
    for (std::uint32_t number = 0; number < parts; ++number) {
        if (number % partsPerGroup == 0) root->children.push_back(group = make<Group>());
        group->children.push_back(part(number, noise));
    }
    return root;
}

}  // namespace osgserial::benchmark
