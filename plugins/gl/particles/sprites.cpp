#include "particles/sprites.h"

#include <osgserial/math/box_probes.h>
#include <osgserial/spatial/transforms.h>

#include <numbers>

namespace osgserial::gl {
namespace {

/// A particle as it looks at its age.
struct Sprite {
    Sprite(const LiveParticle& given, double lag) : particle(&given), position(given.position + given.velocity * lag) {
        const particle::Particle& pattern = *given.pattern;
        progress = pattern.lifeTime > 0 ? std::clamp((given.age * particleStep + lag) / pattern.lifeTime, 0.0, 1.0)
                                        : given.luck;
        const auto now = [&](double from, double to) { return static_cast<float>(from + (to - from) * progress); };
        const auto& [from, to] = pattern.colorRange;
        size = now(pattern.sizeRange.from, pattern.sizeRange.to);
        alpha = now(pattern.alphaRange.from, pattern.alphaRange.to);
        color = {now(from.x, to.x), now(from.y, to.y), now(from.z, to.z), now(from.w, to.w) * alpha};
    }

    /// `x` and `y` run from -1 to 1 across its tile.
    Vec3f texCoordAt(double x, double y) const {
        const auto& tiles = particle->pattern->textureTiles;
        const double columns = std::max(tiles.columns, 1), rows = std::max(tiles.rows, 1),
                     count = std::max(tiles.count, 1);
        const double tile = std::min(std::floor(progress * count), count - 1), row = std::floor(tile / columns);
        return inFloats({(tile - row * columns + (x + 1) / 2) / columns, 1 - (row + (1 - y) / 2) / rows, 0});
    }

    const LiveParticle* particle;
    Vec3d position;
    double progress;
    double depth = 0;
    float size;  ///< From its middle to a side.
    float alpha;
    Vec4f color;
};

Matrix matrixOfAngles(const Vec3d& angle) {
    const Vec3d half = angle * 0.5;
    return rotationMatrix({std::sin(half.x), 0, 0, std::cos(half.x)}) *
           rotationMatrix({0, std::sin(half.y), 0, std::cos(half.y)}) *
           rotationMatrix({0, 0, std::sin(half.z), std::cos(half.z)});
}

class SpriteCollector {
public:
    SpriteCollector(const particle::ParticleSystem& system, Collector& collector, const CullState& inner)
        : system_(system),
          collector_(collector),
          inner_(inner),
          fromEye_(inverseOf(inner.modelView).value_or(Matrix())) {}

    void addRibbon(std::span<const Sprite> sprites) {
        const Vec3d eye = transformPoint({}, fromEye_);
        std::array<SpriteMesh::Corner, 2> lastEdge;
        double along = 0;
        for (std::size_t i = sprites.size(); i-- > 0;) {
            const Sprite& sprite = sprites[i];
            const Vec3d newer = sprites[std::min(i + 1, sprites.size() - 1)].position;
            const Vec3d course = newer - sprites[i > 0 ? i - 1 : 0].position;
            const double halfWidth = std::max<double>(sprite.size, inner_.pixelSizeAt(sprite.position) / 2);
            const Vec3d side = normalized(cross(course, sprite.position - eye)) * halfWidth;
            along += lengthOf(newer - sprite.position) / (2 * halfWidth);
            const std::array<SpriteMesh::Corner, 2> edge{
                {{sprite.position - side, inFloats({along, 0, 0})}, {sprite.position + side, inFloats({along, 1, 0})}}};
            if (i + 1 < sprites.size()) mesh_.add({lastEdge[0], edge[0], edge[1], lastEdge[1]}, sprite.color);
            lastEdge = edge;
        }
    }

    void add(const Sprite& sprite, double lag) {
        using Shape = particle::Particle::Shape;
        constexpr double high = std::numbers::sqrt3 / 2;
        constexpr std::array<Vec2d, 4> square{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};
        constexpr std::array<Vec2d, 6> hexagon{
            {{1, 0}, {0.5, high}, {-0.5, high}, {-1, 0}, {-0.5, -high}, {0.5, -high}}};
        const LiveParticle& particle = *sprite.particle;
        const Vec3d angle = particle.angle + particle.spin * lag;
        if (system_.useVertexArray) return mesh_.add({{sprite.position, {1, sprite.size, sprite.alpha}}}, sprite.color);
        switch (particle.pattern->shape) {
            case Shape::Point: return mesh_.add({{sprite.position, sprite.texCoordAt(0, 0)}}, sprite.color);
            case Shape::Line: {
                const Vec3d tip = sprite.position + normalized(particle.velocity) * sprite.size;
                return mesh_.add({{sprite.position, {}}, {tip, {1, 1, 0}}}, sprite.color);
            }
            case Shape::Hexagon: return addFlat(sprite, angle, hexagon);
            case Shape::User:
                if (const auto geometry = as<Geometry>(particle.pattern->drawable))
                    return addModel(sprite, angle, *geometry);
                [[fallthrough]];
            default: return addFlat(sprite, angle, square);
        }
    }

    void finish() && { std::move(mesh_).collect(collector_, inner_, system_.doublePassRendering); }

private:
    Vec3d axisFor(const Vec3f& aligned, const std::optional<Matrix>& turn) const {
        const Vec3d axis = turn ? transformDirection(inDoubles(aligned), *turn) : inDoubles(aligned);
        if (system_.alignment == particle::ParticleSystem::Alignment::Fixed) return axis;
        const bool scalesWithSystem = system_.scaleFrame == particle::ParticleSystem::ScaleFrame::Local;
        return transformDirection(axis, fromEye_) * (scalesWithSystem ? inner_.scale : 1);
    }

    /// A positive angle turns it clockwise.
    template <std::size_t Count>
    void addFlat(const Sprite& sprite, const Vec3d& angle, const std::array<Vec2d, Count>& outline) {
        const std::optional<Matrix> turn = angle != Vec3d() ? inverseOf(matrixOfAngles(angle)) : std::nullopt;
        const Vec3d right = axisFor(system_.alignVectorX, turn) * sprite.size;
        const Vec3d up = axisFor(system_.alignVectorY, turn) * sprite.size;
        std::array<SpriteMesh::Corner, Count> corners;
        std::ranges::transform(outline, corners.begin(), [&](const Vec2d& at) {
            return SpriteMesh::Corner{sprite.position + right * at.x + up * at.y, sprite.texCoordAt(at.x, at.y)};
        });
        mesh_.add(corners, sprite.color);
    }

    void addModel(const Sprite& sprite, const Vec3d& angle, const Geometry& geometry) {
        const auto [box, isNew] = modelBoxes_.try_emplace(&geometry);
        if (isNew) box->second = extentOf(geometry).box;
        CullState placed = inner_;
        placed.setModelView(matrixOfAngles(angle) * Matrix::translation(sprite.position) * inner_.modelView);
        if (geometry.stateSet) collector_.enterState(*geometry.stateSet, placed);
        collector_.addItem(geometry, box->second, placed);
    }

    const particle::ParticleSystem& system_;
    Collector& collector_;
    const CullState& inner_;
    Matrix fromEye_;
    SpriteMesh mesh_;
    std::unordered_map<const Geometry*, BoundingBoxd> modelBoxes_;
};

}  // namespace

BoundingBoxd boxAroundParticles(std::span<const LiveParticle> particles) {
    BoundingBoxd box;
    for (const LiveParticle& each : particles) {
        const Sprite sprite(each, 0);
        const Vec3d reach = Vec3d{1, 1, 1} * std::abs(sprite.size);
        if (isFinite(sprite.position + reach)) enclose(box, {sprite.position - reach, sprite.position + reach});
    }
    return box;
}

void collectParticles(const particle::ParticleSystem& system, std::span<const LiveParticle> particles, double lag,
                      Collector& collector, const CullState& inner) {
    using SortMode = particle::ParticleSystem::SortMode;
    std::vector<Sprite> sprites;
    sprites.reserve(particles.size());
    for (const LiveParticle& each : particles) {
        Sprite sprite(each, lag);
        sprite.depth = -inner.toEye(sprite.position).z;
        const bool isTooFar = system.visibilityDistance > 0 && sprite.depth > system.visibilityDistance;
        if (std::isfinite(sprite.depth) && !isTooFar) sprites.push_back(sprite);
    }

    SpriteCollector shapes(system, collector, inner);
    if (dynamic_cast<const particle::ConnectedParticleSystem*>(&system) != nullptr) {
        shapes.addRibbon(sprites);
    } else {
        if (system.sortMode == SortMode::FrontToBack) std::ranges::stable_sort(sprites, std::less(), &Sprite::depth);
        if (system.sortMode == SortMode::BackToFront) std::ranges::stable_sort(sprites, std::greater(), &Sprite::depth);
        for (const Sprite& sprite : sprites) shapes.add(sprite, lag);
    }
    std::move(shapes).finish();
}

}  // namespace osgserial::gl
