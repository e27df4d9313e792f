#include "passes/impostor_view.h"

#include <osgserial/scene/lighting.h>
#include <osgserial/spatial/transforms.h>

#include <bit>

namespace osgserial::gl {
namespace {

Vec3d roundedTo(const Vec3d& vector, double step) {
    return Vec3d{std::round(vector.x / step), std::round(vector.y / step), std::round(vector.z / step)} * step;
}

double roundedInOctaves(double value, double steps) { return std::exp2(std::round(std::log2(value) * steps) / steps); }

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
        for (const auto& attribute : state.attributes) addAddress(attribute.value);
        for (const auto& uniform : state.uniforms) addAddress(uniform.value);
        for (const auto& define : state.defines) addAddress(define.value);
        addNumbers({state.color.x, state.color.y, state.color.z});  // An animated material may reuse its address.
    }

    /// The latest lights and clip planes, as the node sees them. The headlight comes along to the viewpoint.
    void addPlaced(const CullState& inner, const BoundingSphered& sphere, double step) {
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

}  // namespace

std::optional<ImpostorView> impostorViewFor(const BoundingSphered& sphere, const CullState& inner) {
    constexpr double smallestSize = 16, largestSize = 1024, pixelsToTheNext = 4, widestStep = 0.1;
    const std::optional<Matrix> fromEye = inverseOf(inner.modelView);
    if (!fromEye) return std::nullopt;
    const bool isParallel = inner.frustum->projection().rows[2].w == 0;
    const Vec3d offset = transformPoint({}, *fromEye) - sphere.center;
    const double pixels = 2 * sphere.radius / inner.pixelSizeAt(sphere.center);
    if (isParallel || !(sphere.radius > 0 && lengthOf(offset) > 3 * sphere.radius && pixels <= largestSize))
        return std::nullopt;

    ImpostorView viewpoint;
    viewpoint.size = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::fmax(pixels, smallestSize))));
    viewpoint.step = std::min(2 * pixelsToTheNext / viewpoint.size, widestStep);
    viewpoint.direction = normalized(roundedTo(normalized(offset), viewpoint.step));
    viewpoint.distance = sphere.radius * roundedInOctaves(lengthOf(offset) / sphere.radius, 4);
    viewpoint.scale = roundedInOctaves(inner.scale, 32);

    const Vec3d viewersUp = transformDirection({0, 1, 0}, *fromEye);
    const std::array<Vec3d, 6> axes{{{0, 0, 1}, {0, 0, -1}, {0, 1, 0}, {0, -1, 0}, {1, 0, 0}, {-1, 0, 0}}};
    viewpoint.up = std::ranges::max(axes, {}, [&](const Vec3d& axis) {
        return std::abs(dot(axis, viewpoint.direction)) < 0.95 ? dot(axis, viewersUp) : -HUGE_VAL;
    });
    return viewpoint;
}

std::uint64_t keyOfPicture(const BoundingSphered& sphere, const std::vector<std::size_t>& levels,
                           const ImpostorView& viewpoint, const CullState& inner) {
    PictureKey key;
    key.addNumbers(viewpoint.direction);
    key.addNumbers(viewpoint.up);
    key.addNumbers({viewpoint.distance, viewpoint.scale, 1.0 * viewpoint.size});
    key.add(inner.mask);
    for (const std::size_t slot : levels) key.add(slot);
    key.addState(*inner.state);
    key.addPlaced(inner, sphere, viewpoint.step);
    return key.value();
}

}  // namespace osgserial::gl
