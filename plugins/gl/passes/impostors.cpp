#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/spatial/facing.h>
#include <osgserial/spatial/transforms.h>

#include <bit>
#include <numbers>

#include "gl/collecting/selection.h"
#include "gl/passes/extra_pass.h"
#include "gl/passes/impostor_pictures.h"
#include "gl/passes/pass_states.h"

namespace osgserial::gl {
namespace {

/// From -1 to 1 in x and y.
const Geometry& spriteSquare() {
    static const Ref<Geometry> square = [] {
        const auto all = make<DrawArrays>();
        all->mode = PrimitiveSet::Mode::TriangleFan;
        all->count = 4;
        auto made = make<Geometry>();
        made->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}});
        made->texCoordArrays = {make<Vec2Array>(std::vector<Vec2f>{{0, 0}, {1, 0}, {1, 1}, {0, 1}})};
        made->primitiveSets = {all};
        return made;
    }();
    return *square;
}

Vec3d roundedTo(const Vec3d& vector, double step) {
    return Vec3d{std::round(vector.x / step), std::round(vector.y / step), std::round(vector.z / step)} * step;
}

double roundedInOctaves(double value, double steps) { return std::exp2(std::round(std::log2(value) * steps) / steps); }

/// Where a picture is taken from, in the node's coordinates. It is the nearest of a fixed set of places, and not where
/// the eye once was, so a frame does not depend on the frames before it.
struct Vantage {
    Vec3d direction;  ///< From the node.
    Vec3d up;
    double distance = 0;
    double scale = 1;
    int size = 0;     ///< Pixels.
    double step = 0;  ///< Radians to the next direction.
};

/// Empty if the node is too near or too large for a picture.
std::optional<Vantage> vantageFor(const BoundingSphered& sphere, const Surroundings& inner) {
    constexpr double smallestSize = 16, largestSize = 1024, pixelsToTheNext = 4, widestStep = 0.1;
    const std::optional<Matrix> fromEye = inverseOf(inner.modelView);
    if (!fromEye) return std::nullopt;
    const bool isParallel = inner.lens->projection().rows[2].w == 0;
    const Vec3d offset = transformPoint({}, *fromEye) - sphere.center;
    const double pixels = 2 * sphere.radius / inner.pixelSizeAt(sphere.center);
    if (isParallel || !(sphere.radius > 0 && lengthOf(offset) > 3 * sphere.radius && pixels <= largestSize))
        return std::nullopt;

    Vantage vantage;
    vantage.size = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::fmax(pixels, smallestSize))));
    vantage.step = std::min(2 * pixelsToTheNext / vantage.size, widestStep);
    vantage.direction = normalized(roundedTo(normalized(offset), vantage.step));
    vantage.distance = sphere.radius * roundedInOctaves(lengthOf(offset) / sphere.radius, 4);
    vantage.scale = roundedInOctaves(inner.scale, 32);

    const Vec3d viewersUp = transformDirection({0, 1, 0}, *fromEye);
    const std::array<Vec3d, 6> axes{{{0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}}};
    vantage.up = std::ranges::max(axes, {}, [&](const Vec3d& axis) {
        return std::abs(dot(axis, vantage.direction)) < 0.95 ? dot(axis, viewersUp) : -HUGE_VAL;
    });
    return vantage;
}

class PictureKey {
public:
    void add(std::uint64_t part) {
        value_ = (value_ ^ part) * 0x9E3779B97F4A7C15;
        value_ ^= value_ >> 29;
    }
    void addAddress(const void* object) { add(std::bit_cast<std::uintptr_t>(object)); }
    void addNumbers(const Vec3d& numbers) {
        for (const double number : {numbers.x, numbers.y, numbers.z}) add(std::bit_cast<std::uint64_t>(number + 0.0));
    }

    /// By its content, since a State's address does not last.
    void addState(const State& state) {
        for (const auto& mode : state.modes)
            add(std::uint64_t{mode.key.family} << 32 | mode.key.unit << 1 | mode.value);
        for (const auto& attribute : state.attributes) addAddress(attribute.value.object);
        for (const auto& uniform : state.uniforms) addAddress(uniform.value);
        for (const auto& define : state.defines) addAddress(define.value);
    }

    /// The latest lights and clip planes, as the node sees them. The headlight comes along to the vantage.
    void addPlaced(const Surroundings& inner, const BoundingSphered& sphere, double step) {
        constexpr std::size_t mostThatCount = 16;
        const std::span<const PlacedAttribute> all =
            std::span(inner.stage->placed).subspan(inner.stage->outer == nullptr ? 1 : 0);
        for (const PlacedAttribute& each : all.last(std::min(all.size(), mostThatCount))) {
            const Matrix toNode = each.modelView * inverseOf(inner.modelView).value_or(Matrix());
            addAddress(each.attribute);
            for (const Vec3d& axis : {Vec3d{1, 0, 0}, Vec3d{0, 1, 0}})
                addNumbers(roundedTo(normalized(transformDirection(axis, toNode)), step));
            const auto* light = dynamic_cast<const Light*>(each.attribute);
            if (light == nullptr || light->position.w != 0)
                addNumbers(roundedTo(transformPoint({}, toNode), sphere.radius * step));
        }
    }

    std::uint64_t value() const { return value_; }

private:
    std::uint64_t value_ = 1;
};

class ImpostorActor final : public Actor {
public:
    void act(Collector& collector, const DrawNode& entry, const Surroundings& inner) override {
        const auto& node = static_cast<const sim::Impostor&>(*entry.node);
        const BoundingSphered& sphere = entry.extent.sphere;
        const bool isFar =
            allowsExtraPass(collector, inner) &&
            lengthOf(sphere.center - eyeOf(inner.modelView)) * collector.settings().lodScale >= node.threshold;
        const std::optional<Vantage> vantage = isFar ? vantageFor(sphere, inner) : std::nullopt;
        if (!vantage || !showPicture(collector, entry, inner, *vantage)) collector.collectInside(entry, inner);
    }

private:
    bool showPicture(Collector& collector, const DrawNode& entry, const Surroundings& inner, const Vantage& vantage) {
        std::vector<std::size_t> levels;
        const double measure = collector.measureOf(entry, inner);
        for (std::size_t slot = 0; slot < entry.childCount; ++slot) {
            if (showsLevel(static_cast<const LOD&>(*entry.node), slot, measure)) levels.push_back(slot);
        }
        if (levels.empty()) return false;

        const BoundingSphered& sphere = entry.extent.sphere;
        PictureKey key;
        key.addNumbers(vantage.direction);
        key.addNumbers(vantage.up);
        key.addNumbers({vantage.distance, vantage.scale, 1.0 * vantage.size});
        key.add(inner.mask);
        for (const std::size_t slot : levels) key.add(slot);
        key.addState(*inner.state);
        key.addPlaced(inner, sphere, vantage.step);
        ImpostorPictures::Picture* picture = picturesOf(collector).pictureFor(identity_, key.value(), vantage.size);
        if (picture == nullptr) return false;
        ++collector.list().impostors;

        // With a texel to spare at each side.
        const double slope = std::tan(std::asin(sphere.radius / vantage.distance)) * (1 + 2.0 / vantage.size);
        const View view{sphere.center + vantage.direction * vantage.distance, sphere.center, vantage.up,
                        std::atan(slope) * 360 / std::numbers::pi};
        const double time = collector.settings().time;
        if (!picture->isDrawn || picture->time.value_or(time) != time)
            redraw(collector, entry, inner, {vantage, view, levels}, *picture);

        static const State nothing{};
        const double reach = slope * vantage.distance;
        Surroundings sprite = inner;
        sprite.setModelView(scalingMatrix({reach, reach, reach}) * Matrix::translation({0, 0, -vantage.distance}) *
                            inverseOf(viewMatrixOf(view)).value_or(Matrix()) * inner.modelView);
        sprite.state = &nothing;
        sprite.shadows = nullptr;
        collector.enterState(*picture->state, sprite);
        collector.addItem(spriteSquare(), {{-1, -1, 0}, {1, 1, 0}}, sprite);
        return true;
    }

    static ImpostorPictures& picturesOf(Collector& collector) {
        std::shared_ptr<ImpostorPictures>& pictures = collector.memory().impostors;
        if (!pictures) pictures = std::make_shared<ImpostorPictures>();
        if (collector.list().impostors == 0) pictures->startFrame(collector);
        return *pictures;
    }

    struct Shot {
        const Vantage& vantage;
        const View& view;
        const std::vector<std::size_t>& levels;
    };

    static void redraw(Collector& collector, const DrawNode& entry, const Surroundings& inner, const Shot& shot,
                       ImpostorPictures::Picture& picture) {
        const double scale = shot.vantage.scale, size = shot.vantage.size;
        const double distance = shot.vantage.distance * scale, depth = 2 * entry.extent.sphere.radius * scale;
        const ExtraPass pass{
            Stage::Purpose::Impostor,
            Lens::fixed(projectionMatrixOf(shot.view, 1, distance - depth, distance + depth), {0, 0, size, size}),
            {.image = {}, .texture = picture.texture},
            picturingState};
        DrawList& list = collector.list();
        const std::size_t firstItem = list.items.size();
        ++list.impostorRedraws;
        pass.collect(collector, inner, [&](Surroundings& pictured) {
            pictured.setModelView(viewMatrixOf(shot.view) * scalingMatrix({scale, scale, scale}));
            pictured.stage->fromOuterEye = inverseOf(inner.modelView).value_or(Matrix()) * pictured.modelView;
            pictured.stage->clearColor = {0, 0, 0, 1};
            for (const std::size_t slot : shot.levels) collector.collectChild(entry, slot, pictured);
        });
        picture.isDrawn = true;
        const bool hasShaders = std::ranges::any_of(std::span(list.items).subspan(firstItem), [](const DrawItem& item) {
            return item.state->program != nullptr;
        });
        if (hasShaders) picture.time = collector.settings().time;
    }

    const Ref<const void> identity_ = std::make_shared<char>();
};

class ImpostorFeature final : public Feature {
public:
    bool handlesClassOf(const Node& node) const override {
        return dynamic_cast<const sim::Impostor*>(&node) != nullptr;
    }

    std::unique_ptr<Actor> actorFor(const DrawGraph& graph, DrawNode& entry) override {
        while (&graph[static_cast<std::uint32_t>(isStill_.size())] != &entry)
            isStill_.push_back(canBePictured(graph, graph[static_cast<std::uint32_t>(isStill_.size())]));
        const bool hasThreshold = static_cast<const sim::Impostor&>(*entry.node).threshold >= 0;
        return hasThreshold && canBePictured(graph, entry) ? std::make_unique<ImpostorActor>() : nullptr;
    }

private:
    /// Not if anything in it moves, loads, or has an effect on the rest of the scene.
    bool canBePictured(const DrawGraph& graph, const DrawNode& entry) const {
        constexpr std::array restless{Role::Camera,    Role::Projection,  Role::PagedLod, Role::AutoTransform,
                                      Role::ClearNode, Role::LightSource, Role::ClipNode, Role::TexGenNode};
        if (entry.animator != nullptr || isAbsolute(*entry.node) || std::ranges::count(restless, entry.role) > 0)
            return false;
        if (entry.actor != nullptr && dynamic_cast<const ImpostorActor*>(entry.actor) == nullptr) return false;
        return std::ranges::all_of(graph.childrenOf(entry),
                                   [&](std::uint32_t child) { return child == DrawGraph::gap || isStill_[child]; });
    }

    std::vector<bool> isStill_;  ///< By position in the graph.
};

}  // namespace

std::unique_ptr<Feature> makeImpostorFeature(const Backstage& /*backstage*/) {
    return std::make_unique<ImpostorFeature>();
}

}  // namespace osgserial::gl
