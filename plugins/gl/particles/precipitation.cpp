#include "particles/precipitation.h"

#include <osgserial/spatial/transforms.h>

#include "particles/effect_state.h"
#include "particles/live_particle.h"
#include "particles/random.h"
#include "particles/sprite_mesh.h"

namespace osgserial::gl {
namespace {

/// The drops stand still in a grid of cubes, which moves. Each cube's follow from its place in the grid.
class Rainfall {
public:
    Rainfall(const particle::PrecipitationEffect& effect, double time, const CullState& inner)
        : effect_(effect), inner_(inner), eye_(transformPoint({}, inverseOf(inner.modelView).value_or(Matrix()))) {
        constexpr double mostInCube = 4000;
        const Vec3d velocity = inDoubles(effect.wind) + Vec3d{0, 0, effect.particleSpeed};
        streak_ = velocity * particleStep;
        shift_ = velocity * time;
        // Drops that are too small to see are left out, and so need not be made.
        const double visibleReach = effect.particleSize * pixelsPerSmallestDrop / inner.pixelSizeAt(eye_ + viewAxis());
        reach_ = std::fmin(effect.farTransition, visibleReach);
        side_ = static_cast<double>(effect.farTransition) / cubesInReach;
        dropsInCube_ = static_cast<int>(
            std::fmin(std::fmax(effect.maximumParticleDensity * side_ * side_ * side_, 0), mostInCube));
    }

    std::size_t addTo(SpriteMesh& mesh) const {
        const Vec3d home = (eye_ - shift_) * (1 / side_);
        if (!(lengthOf(home) < 1e15)) return 0;
        std::size_t count = 0;
        for (int z = -cubesInReach; z <= cubesInReach; ++z) {
            for (int y = -cubesInReach; y <= cubesInReach; ++y) {
                for (int x = -cubesInReach; x <= cubesInReach && count < mostDrops; ++x)
                    count += addCube({std::floor(home.x) + x, std::floor(home.y) + y, std::floor(home.z) + z}, mesh);
            }
        }
        return count;
    }

private:
    static constexpr int cubesInReach = 12;
    static constexpr double pixelsPerSmallestDrop = 2;
    static constexpr std::size_t mostDrops = 300'000;

    Vec3d viewAxis() const {
        const auto& [x, y, z, origin] = inner_.modelView.rows;
        return normalized(Vec3d{-x.z, -y.z, -z.z});
    }

    std::size_t addCube(const Vec3d& place, SpriteMesh& mesh) const {
        const Vec3d corner = place * side_ + shift_, middle = corner + Vec3d{side_, side_, side_} * 0.5;
        if (lengthOf(middle - eye_) > reach_ + side_ ||
            !inner_.frustum->sees(inner_.toEye(middle), side_ * inner_.scale))
            return 0;
        const auto key = [](double number) { return static_cast<std::uint64_t>(static_cast<std::int64_t>(number)); };
        Random random{key(place.x), key(place.y), key(place.z)};
        for (int i = 0; i < dropsInCube_; ++i)
            addDrop(corner + Vec3d{random.next(), random.next(), random.next()} * side_, mesh);
        return static_cast<std::size_t>(dropsInCube_);
    }

    /// A drop is drawn out by its fall during one step, and is fainter for it and for its distance.
    void addDrop(const Vec3d& position, SpriteMesh& mesh) const {
        const Vec3d sight = position - eye_;
        const double distance = lengthOf(sight), size = effect_.particleSize;
        if (distance > reach_ || !inner_.frustum->sees(inner_.toEye(position), 0)) return;
        const Vec3d side = normalized(cross(streak_ != Vec3d() ? streak_ : Vec3d{0, 0, 1}, sight));
        const Vec3d right = side * size, ahead = normalized(cross(sight, side)) * size + streak_ * 0.5;
        Vec4f color = effect_.particleColor;
        color.w *= static_cast<float>(size / lengthOf(ahead) * (1 - distance / reach_));
        mesh.add({{position - right - ahead, {0, 0, 0}},
                  {position + right - ahead, {1, 0, 0}},
                  {position + right + ahead, {1, 1, 0}},
                  {position - right + ahead, {0, 1, 0}}},
                 color);
    }

    const particle::PrecipitationEffect& effect_;
    const CullState& inner_;
    Vec3d eye_;
    Vec3d streak_;
    Vec3d shift_;
    double reach_;
    double side_;
    int dropsInCube_;
};

}  // namespace

std::size_t collectPrecipitation(const particle::PrecipitationEffect& effect, Collector& collector, CullState inner) {
    SpriteMesh mesh;
    const std::size_t count = Rainfall(effect, collector.settings().time, inner).addTo(mesh);
    collector.enterState(*softSpotState(), inner);
    std::move(mesh).collect(collector, inner, false);
    return count;
}

}  // namespace osgserial::gl
