// Turns the request into a world and a recipe, and builds that.

#include <osgserial/assets/assets.h>
#include <osgserial/core/format.h>
#include <osgserial/platform/process.h>
#include <osgserial/platform/worker_pool.h>
#include <osgserial/land/building.h>
#include <osgserial/osgserial.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/spatial/vectors.h>

#include <numbers>

#include "cli/table.h"
#include "terrain_request.h"

namespace osgserial::cli {
namespace {

Vec3d directionOfSun(const Vec2d& degrees) {
    if (degrees.y <= 0 || degrees.y > 90) refuse("the height of --sun must be above 0 and at most 90 degrees");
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
Vec4f blendByRelief(const land::World& world, const Vec3d& point, const Vec3d& normal) {
    const auto share = [&](std::size_t layer, double value, double none, double all) {
        const double rising = (value - none) / (all - none);
        return layer < world.layers.size() && rising > 0 ? static_cast<float>(std::min(rising, 1.0)) : 0;
    };
    const double height = (point.z - world.extent.minimum.z) / (world.extent.maximum.z - world.extent.minimum.z);
    const float steep = share(1, normal.z, 0.88, 0.76), level = 1 - steep;
    const float high = share(2, height, 0.72, 0.82), low = share(3, height, 0.1, 0.05);
    return {level * (1 - high - low), steep, level * high, level * low};
}

class TerrainPlan {
public:
    TerrainPlan(const Registry& registry, const TerrainRequest& request)
        : inputs{registry, request.output.reader.limits, request.output.reader.newSources()}, request_(request) {
        setLayout();
        setHeights();
        addLayers();
        addMaps();
        const Vec3d sun = directionOfSun(request.sun);
        if (request.bakesLight) world->sun = sun;
        world->children = {sunlightFrom(inFloats(sun))};
        if (!request.objects.empty()) addObjects();
    }

    TerrainInputs inputs;
    Heightmap heights;
    Ref<land::World> world = make<land::World>();
    land::Recipe recipe;

private:
    void setLayout() {
        const land::Layout usual;
        const int maxBatch = request_.maxBatch.value_or(
            std::min(std::max(usual.maxBatch, std::min(request_.minBatch.value_or(0), 129)), request_.tileSize));
        world->layout = {request_.tileSize, request_.minBatch.value_or(std::min(usual.minBatch, maxBatch)), maxBatch,
                         request_.spacing};
        world->loadRadius = request_.loadRadius.value_or(
            std::min(6144 * request_.spacing, request_.holdRadius.value_or(PageGrid::unbounded)));
        world->holdRadius = request_.holdRadius.value_or(world->loadRadius * 1.25);
        world->pixelError = request_.pixelError.value_or(world->pixelError);
        world->compositeDistance = request_.compositeDistance.value_or(1024 * request_.spacing);
        requireValid(*world);
        recipe.firstSlot = request_.firstSlot;
        recipe.mapDetail = request_.mapDetail;
    }

    void setHeights() {
        const Heightmap& map = heights = inputs.openHeightmap(request_.heightmap);
        recipe.samples = map.size;
        const double longerSide = static_cast<double>(std::max(map.size.x, map.size.y) - 1) * request_.spacing;
        const Vec2d range = request_.heights.value_or(Vec2d{0, map.hasUnits ? 1 : longerSide / 10});
        recipe.height = [map, range](const land::Sample& sample) {
            return static_cast<float>(range.x + (range.y - range.x) * map.valueAt(sample));
        };
    }

    void addLayers() {
        std::vector<TerrainRequest::Layer> wanted = request_.layers;
        if (wanted.empty() && !request_.blendMap.empty()) refuse("--blend-map needs a --layer for each channel");
        if (wanted.empty() && request_.colorMap.empty())
            wanted = {
                {.color = {0.36F, 0.48F, 0.22F}}, {.color = {0.5F, 0.46F, 0.41F}}, {.color = {0.93F, 0.94F, 0.96F}}};
        for (const TerrainRequest::Layer& each : wanted) {
            land::Layer& layer = *world->layers.emplace_back(make<land::Layer>());
            layer.size = each.size.value_or(16 * request_.spacing);
            if (each.texture.empty()) layer.color = each.color;
            if (!each.texture.empty()) layer.texture = inputs.embeddedImage(each.texture);
            if (!each.normalMap.empty()) layer.normalMap = inputs.embeddedImage(each.normalMap);
        }
    }

    /// An image that is stretched over the world.
    std::function<Vec4f(const Vec3d&)> draped(const std::string& path) const {
        return [image = inputs.readDataImage(path), &extent = world->extent](const Vec3d& point) {
            const Vec3d offset = point - extent.minimum, size = extent.maximum - extent.minimum;
            return image.between(offset.x / size.x, offset.y / size.y);
        };
    }

    void addMaps() {
        if (!request_.blendMap.empty()) {
            recipe.blend = [map = draped(request_.blendMap)](const Vec3d& point, const Vec3d&) { return map(point); };
        } else if (world->layers.size() > 1) {
            recipe.blend = std::bind_front(blendByRelief, std::cref(*world));
        }
        if (!request_.colorMap.empty()) {
            recipe.color = [map = draped(request_.colorMap)](const Vec3d& point) {
                const Vec4f texel = map(point);
                return Vec3f{texel.x, texel.y, texel.z};
            };
        }
        if (request_.holeMask.empty()) return;
        recipe.isHole = [mask = inputs.readDataImage(request_.holeMask),
                         samples = recipe.samples](const land::Sample& cell) {
            // A mask of the heightmap's size marks each cell at its south-west sample.
            const auto pixel = [](std::int64_t place, std::int64_t count, int pixels) {
                return static_cast<int>(pixels == count ? place : (2 * place + 1) * pixels / (2 * (count - 1)));
            };
            return mask.at(pixel(cell.x, samples.x, mask.width()), pixel(cell.y, samples.y, mask.height())).x >= 0.5;
        };
    }

    void addObjects() {
        const Document document =
            request_.output.reader.read(inputs.registry, request_.objects, printWarning, inputs.sources);
        const Ref<Node> objects = as<Node>(document.root);
        if (!objects) refuse("its root is not a node", request_.objects);
        embedImages(inputs.registry, objects, EmbedAs::File,
                    {.finder = FileFinder::of(document), .limits = inputs.limits, .onWarning = printWarning});
        for (const FileReference& reference : fileReferencesOf(inputs.registry, objects)) {
            if (reference.kind != FileReference::Kind::Scene) continue;
            refuse("it loads " + inQuotes(*reference.name) +
                       ", which the world's folder would lack; join it into one file with convert --lod finest",
                   request_.objects);
        }
        world->children.push_back(objects);
    }

    const TerrainRequest& request_;
};

WriteOptions terrainWriteOptions(const Registry& registry, const ConvertRequest& output) {
    WriteOptions options = writeOptionsOf(output);
    options.format = output.format;
    options.onWarning = printWarning;
    if (!output.format.empty() && registry.findEncoding(formatFor(registry, output.format).name()) == nullptr)
        refuse("--to cannot be " + inQuotes(output.format) + "; terrain needs osgb, osgt or osgx");
    return options;
}

}  // namespace

int buildTerrain(const Registry& registry, const TerrainRequest& request) {
    if (request.heightmap.path.empty() || request.folder.empty()) refuse("terrain needs HEIGHTMAP and OUT_FOLDER");
    land::BuildOptions options{terrainWriteOptions(registry, request.output), threadsToUse(request.output.reader.jobs)};
    Progress progress;
    progress.setStep("reading " + request.heightmap.path);
    const TerrainPlan plan(registry, request);

    options.sources = plan.inputs.sources;
    if (!request.output.encrypt && !options.sources->encryption() && request.output.reader.secret.namesAFile())
        refuse("to encrypt the world, add --encrypt");

    const DeferredStop stop;
    options.onProgress = [&](std::size_t done, std::size_t total) {
        if (isAskedToStop()) refuse("interrupted");
        plan.heights.requireUnchanged();
        progress.setStep(grouped(done) + " of " + counted(total, "tile"));
    };
    const std::filesystem::path file = land::buildWorld(registry, plan.world, plan.recipe, request.folder, options);
    printResult(printable(file.string()) + ": " + counted(plan.world->tiles.size(), "tile") + ", each with " +
                counted(static_cast<std::size_t>(plan.world->layout.levelCount()), "level") + " of detail\n");
    return exitSuccess;
}

}  // namespace osgserial::cli
