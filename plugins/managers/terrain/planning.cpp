#include <osgserial/land/planning.h>

#include <osgserial/assets/assets.h>
#include <osgserial/assets/references.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numbers>

#include "input_maps.h"

namespace osgserial::land {
namespace {

Vec3d directionOfSun(const Vec2d& degrees) {
    if (degrees.y <= 0 || degrees.y > 90)
        throw Error(ErrorCode::Misuse, "the height of --sun must be above 0 and at most 90 degrees");
    const double bearing = degrees.x * std::numbers::pi / 180, height = degrees.y * std::numbers::pi / 180;
    return {std::sin(bearing) * std::cos(height), std::cos(bearing) * std::cos(height), std::sin(height)};
}

Ref<Node> sunlightFrom(const Vec3f& direction) {
    auto source = make<LightSource>();
    source->name = "sun";
    const auto light = make<Light>();
    light->position = {direction.x, direction.y, direction.z, 0};
    light->diffuse = {0.95F, 0.9F, 0.8F, 1};
    light->ambient = {0.22F, 0.25F, 0.32F, 1};
    source->light = light;
    return source;
}

/// The second layer is on steep ground, the third on high ground, the fourth on low ground, and the first on the rest.
Vec4f blendByRelief(const World& world, const Vec3d& point, const Vec3d& normal) {
    const auto share = [&](std::size_t layer, double value, double none, double all) {
        const double rising = (value - none) / (all - none);
        return layer < world.layers.size() && rising > 0 ? static_cast<float>(std::min(rising, 1.0)) : 0;
    };
    const double height = (point.z - world.extent.minimum.z) / (world.extent.maximum.z - world.extent.minimum.z);
    const float steep = share(1, normal.z, 0.88, 0.76), level = 1 - steep;
    const float high = share(2, height, 0.72, 0.82), low = share(3, height, 0.1, 0.05);
    return {level * (1 - high - low), steep, level * high, level * low};
}

class Planner {
public:
    Planner(const Registry& registry, const WorldSettings& settings, const ReadOptions& options)
        : settings_(settings), options_(options), inputs_{registry, options.limits, options.sources} {
        setLayout();
        setHeights();
        addLayers();
        addMaps();
        const Vec3d sun = directionOfSun(settings.sun);
        if (settings.bakesLight) world->sun = sun;
        world->children = {sunlightFrom(inFloats(sun))};
        if (settings.objects) addObjects();
    }

    Ref<World> world = make<World>();
    Recipe recipe;

private:
    void setLayout() {
        const Layout usual;
        const int maxBatch = settings_.maxBatch.value_or(
            std::min(std::max(usual.maxBatch, std::min(settings_.minBatch.value_or(0), 129)), settings_.tileSize));
        world->layout = {settings_.tileSize, settings_.minBatch.value_or(std::min(usual.minBatch, maxBatch)), maxBatch,
                         settings_.spacing};
        world->loadRadius = settings_.loadRadius.value_or(
            std::min(6144 * settings_.spacing, settings_.holdRadius.value_or(PageGrid::unbounded)));
        world->holdRadius = settings_.holdRadius.value_or(world->loadRadius * 1.25);
        world->pixelError = settings_.pixelError.value_or(world->pixelError);
        world->compositeDistance = settings_.compositeDistance.value_or(1024 * settings_.spacing);
        requireValid(*world);
        recipe.firstSlot = settings_.firstSlot;
        recipe.mapDetail = settings_.mapDetail;
    }

    void setHeights() {
        const Heightmap map = inputs_.openHeightmap(settings_.heightmap);
        recipe.samples = map.size;
        recipe.requireUnchanged = map.requireUnchanged;
        const double longerSide = static_cast<double>(std::max(map.size.x, map.size.y) - 1) * settings_.spacing;
        const Vec2d range = settings_.heights.value_or(Vec2d{0, map.hasUnits ? 1 : longerSide / 10});
        recipe.height = [map, range](const Sample& sample) {
            return static_cast<float>(range.x + (range.y - range.x) * map.valueAt(sample));
        };
    }

    void addLayers() {
        std::vector<WorldSettings::Layer> wanted = settings_.layers;
        if (wanted.empty() && !settings_.blendMap.empty())
            throw Error(ErrorCode::Misuse, "--blend-map needs a --layer for each channel");
        if (wanted.empty() && settings_.colorMap.empty())
            wanted = {
                {.color = {0.36F, 0.48F, 0.22F}}, {.color = {0.5F, 0.46F, 0.41F}}, {.color = {0.93F, 0.94F, 0.96F}}};
        for (const WorldSettings::Layer& each : wanted) {
            Layer& layer = *world->layers.emplace_back(make<Layer>());
            layer.size = each.size.value_or(16 * settings_.spacing);
            if (each.texture.empty()) layer.color = each.color;
            if (!each.texture.empty()) layer.texture = inputs_.embeddedImage(each.texture);
            if (!each.normalMap.empty()) layer.normalMap = inputs_.embeddedImage(each.normalMap);
        }
    }

    /// An image that is stretched over the world.
    std::function<Vec4f(const Vec3d&)> draped(const std::string& path) const {
        return [image = inputs_.readDataImage(path), &extent = world->extent](const Vec3d& point) {
            const Vec3d offset = point - extent.minimum, size = extent.maximum - extent.minimum;
            return image.between(offset.x / size.x, offset.y / size.y);
        };
    }

    void addMaps() {
        if (!settings_.blendMap.empty()) {
            recipe.blend = [map = draped(settings_.blendMap)](const Vec3d& point, const Vec3d&) { return map(point); };
        } else if (world->layers.size() > 1) {
            recipe.blend = std::bind_front(blendByRelief, std::cref(*world));
        }
        if (!settings_.colorMap.empty()) {
            recipe.color = [map = draped(settings_.colorMap)](const Vec3d& point) {
                return vectorCast<Vec3f>(map(point));
            };
        }
        if (settings_.holeMask.empty()) return;
        recipe.isHole = [mask = inputs_.readDataImage(settings_.holeMask),
                         samples = recipe.samples](const Sample& cell) {
            // A mask of the heightmap's size marks each cell at its south-west sample.
            const auto pixel = [](std::int64_t place, std::int64_t count, int pixels) {
                return static_cast<int>(pixels == count ? place : (2 * place + 1) * pixels / (2 * (count - 1)));
            };
            return mask.at(pixel(cell.x, samples.x, mask.width()), pixel(cell.y, samples.y, mask.height())).x >= 0.5;
        };
    }

    void addObjects() {
        const Source& source = *settings_.objects;
        const Document document = readDocument(inputs_.registry, source, options_);
        const Ref<Node> objects = as<Node>(document.root);
        if (!objects) throw Error(ErrorCode::Unsupported, Diagnostic{"its root is not a node", source.name});
        embedImages(inputs_.registry, objects, EmbedAs::File,
                    {.finder = FileFinder::of(document), .limits = options_.limits, .onWarning = options_.onWarning});
        for (const FileReference& reference : fileReferencesOf(inputs_.registry, objects)) {
            if (reference.kind != FileReference::Kind::Scene) continue;
            throw Error(
                ErrorCode::Unsupported,
                Diagnostic{"it loads " + inQuotes(*reference.name) +
                               ", which the world's folder would lack; join it into one file with convert --lod finest",
                           source.name});
        }
        world->children.push_back(objects);
    }

    const WorldSettings& settings_;
    const ReadOptions& options_;
    InputMaps inputs_;
};

}  // namespace

WorldPlan planWorld(const Registry& registry, const WorldSettings& settings, ReadOptions options) {
    options.sources = sourcesFor(options);
    Planner planner(registry, settings, options);
    return {std::move(planner.world), std::move(planner.recipe)};
}

}  // namespace osgserial::land
