// Makes a mountain lake with a cave from a seed: `landscape FOLDER [SEED]`.

#include <osgserial/land/building.h>
#include <osgserial/osgserial.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/sky.h>
#include <osgserial/spatial/vectors.h>

#include <charconv>
#include <iostream>

#include "props.h"
#include "relief.h"
#include "textures.h"

namespace landscape {
namespace {

constexpr int samplesAcross = 1025;
constexpr double spacing = 3;

void addAtmosphere(land::World& world, const Noise& noise) {
    world.sun = normalized(Vec3d{-0.8, -0.38, 0.46});
    const auto light = make<Light>();
    const Vec3f toSun = inFloats(world.sun);
    light->position = {toSun.x, toSun.y, toSun.z, 0};
    light->diffuse = {1.12F, 1, 0.8F, 1};
    light->ambient = {0.28F, 0.33F, 0.45F, 1};
    const auto sun = make<LightSource>();
    sun->light = light;

    const auto sky = make<Sky>();
    sky->shape = Sky::Shape::Plane;
    sky->images = {clouds(noise)};
    sky->tileSize = 7000;
    const auto haze = make<Fog>();
    haze->density = 0.00013F;
    haze->color = {sky->horizonColor.x, sky->horizonColor.y, sky->horizonColor.z, 1};

    world.stateSet = make<StateSet>();
    world.stateSet->modes = {{GlEnum::Fog}};
    world.stateSet->attributes = {{haze}};
    world.children.insert(world.children.end(), {sun, sky});
}

std::filesystem::path build(const std::filesystem::path& folder, const Noise& noise) {
    const auto world = make<land::World>();
    world->name = "landscape";
    world->layout = {.size = 257, .minBatch = 17, .maxBatch = 65, .spacing = spacing};
    world->compositeDistance = 2000;
    world->layers = groundLayers(noise);
    world->children = {cave(noise), forest(noise), lake(noise)};
    addAtmosphere(*world, noise);

    // Baking asks for each height many times, so they are worked out once.
    const auto placeOf = [](std::int64_t sample) {
        return static_cast<double>(2 * sample - samplesAcross + 1) * spacing / 2;
    };
    std::vector<float> heights;
    for (int row = 0; row < samplesAcross; ++row) {
        for (int column = 0; column < samplesAcross; ++column)
            heights.push_back(static_cast<float>(heightAt(noise, placeOf(column), placeOf(row))));
    }

    land::Recipe recipe{.samples = {samplesAcross, samplesAcross}, .firstSlot = {-2, -2}};
    recipe.height = [&](const land::Sample& at) {
        return heights[static_cast<std::size_t>(at.y * samplesAcross + at.x)];
    };
    recipe.isHole = [&](const land::Sample& cell) {
        const auto blocks = [&](const land::Sample& at) {
            return isInCaveMouth({placeOf(at.x), placeOf(at.y), recipe.height(at)});
        };
        const auto [x, y] = cell;
        return blocks({x, y}) || blocks({x + 1, y}) || blocks({x, y + 1}) || blocks({x + 1, y + 1});
    };
    recipe.blend = [&](const Vec3d& point, const Vec3d& normal) { return groundAt(noise, point, normal); };
    recipe.color = [&](const Vec3d& point) {
        const double lushness = noise.other(13).layered(point.x / 140, point.y / 140, 3) * ramp(300, 200, point.z);
        return inFloats(Vec3d{0.93, 0.95, 0.95} - Vec3d{0.17, 0.08, 0.05} * lushness);
    };
    return land::buildWorld(standardRegistry(), world, recipe, folder);
}

bool parseSeed(std::string_view text, std::uint32_t& seed) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
    return error == std::errc() && end == text.data() + text.size();
}

}  // namespace
}  // namespace landscape

int main(int argc, char** argv) try {
    landscape::Noise noise{1};
    if (argc < 2 || argc > 3 || argv[1][0] == '-' || (argc == 3 && !landscape::parseSeed(argv[2], noise.seed))) {
        std::cerr << "usage: landscape FOLDER [SEED]\n";
        return 2;
    }
    const std::string file = landscape::build(argv[1], noise).string();
    std::cout << "osgserial view " << file << " --eye -130,-370,40 --center 0,0,85 --fov 45\n";
} catch (const std::exception& error) {
    std::cerr << "landscape: " << error.what() << '\n';
    return 2;
}
