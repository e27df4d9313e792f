#include "worlds.h"

#include <cmath>

namespace osgserial::test {

double scatterAt(std::int64_t first, std::int64_t second) {
    auto bits = static_cast<std::uint32_t>(first * 7919 + second * 104729 + 1);
    for (int round = 0; round < 3; ++round) bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (bits >> 8) / 0x1p24;
}

float craggyHeight(const land::Sample& sample) {
    const auto x = static_cast<double>(sample.x), y = static_cast<double>(sample.y);
    return static_cast<float>(5 * std::sin(x / 5) * std::cos(y / 7) +
                              1.5 * scatterAt(sample.x, sample.y) * std::sin(y / 9));
}

Site::Site() {
    world->layout = {.size = 33, .minBatch = 3, .maxBatch = 9};
    recipe.height = [](const land::Sample&) { return 0.0F; };
}

std::filesystem::path Site::build(const land::BuildOptions& options) {
    return land::buildWorld(standardRegistry(), world, recipe, folder.path(), options);
}

Ref<land::Tile> Site::tile(const Vec2i& slot) const { return as<land::Tile>(readNode(folder / world->fileOf(slot))); }

void Site::addLayers(const std::vector<Vec3f>& colors) const {
    for (const Vec3f& color : colors) world->layers.emplace_back(make<land::Layer>())->color = color;
}

int byteIn(const Image& map, int column, int row, int channel) {
    const int channels = static_cast<int>(map.data.size()) / map.width / map.height;
    const int position = (row * map.width + column) * channels + channel;
    return map.data.at(static_cast<std::size_t>(position));
}

}  // namespace osgserial::test
