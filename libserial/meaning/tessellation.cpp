// The built-in shapes as triangles.

#include <osgserial/core/error.h>
#include <osgserial/core/is_any_of.h>
#include <osgserial/meaning/array_view.h>
#include <osgserial/meaning/surface_grid.h>
#include <osgserial/scene/shape.h>
#include <osgserial/spatial/tessellation.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <numbers>
#include <unordered_set>

namespace osgserial {
namespace {

/// A circle about the z axis, on a surface of revolution.
struct Ring {
    double radius = 0;
    double z = 0;
    double normalOutwards = 0;
    double normalUpwards = 0;
    double texCoord = 0;
};

class ShapeTessellator {
public:
    explicit ShapeTessellator(const TessellationHints& hints) : hints_(hints) {}

    void add(const Shape& shape) {
        if (const auto* sphere = dynamic_cast<const Sphere*>(&shape)) {
            placeAt(sphere->center, {});
            const unsigned rows = divisions(20, 3);
            addSphereRows(sphere->radius, 0, 0, rows, rows);
        } else if (const auto* box = dynamic_cast<const Box*>(&shape)) {
            addBox(*box);
        } else if (const auto* cone = dynamic_cast<const Cone*>(&shape)) {
            addCone(*cone);
        } else if (const auto* cylinder = dynamic_cast<const Cylinder*>(&shape)) {
            placeAt(cylinder->center, cylinder->rotation);
            addTube(cylinder->radius, cylinder->height);
            if (hints_.createTop) addDisc(cylinder->radius, cylinder->height / 2, 1);
            if (hints_.createBottom) addDisc(cylinder->radius, -cylinder->height / 2, -1);
        } else if (const auto* capsule = dynamic_cast<const Capsule*>(&shape)) {
            placeAt(capsule->center, capsule->rotation);
            addTube(capsule->radius, capsule->height);
            const unsigned half = (divisions(20, 3) + 1) / 2;
            if (hints_.createTop) addSphereRows(capsule->radius, capsule->height / 2, half, 2 * half, 2 * half);
            if (hints_.createBottom) addSphereRows(capsule->radius, -capsule->height / 2, 0, half, 2 * half);
        } else if (const auto* field = dynamic_cast<const HeightField*>(&shape)) {
            addHeightField(*field);
        } else if (const auto* mesh = dynamic_cast<const TriangleMesh*>(&shape)) {
            addMesh(*mesh);
        }
    }

    std::size_t triangleCount() const { return surface_.indices.size() / 3; }
    Surface finish() && { return std::move(surface_); }

private:
    static constexpr double pi = std::numbers::pi;

    unsigned divisions(float usual, unsigned fewest) const {
        constexpr float finestRatio = 25;
        const float ratio = hints_.detailRatio > 0 ? std::min(hints_.detailRatio, finestRatio) : 1;
        return std::max(static_cast<unsigned>(usual * ratio), fewest);
    }
    unsigned segments() const { return divisions(40, 5); }

    void placeAt(const Vec3f& center, const Quat& rotation) {
        placement_ = rotationMatrix(rotation) * Matrix::translation(inDoubles(center));
    }

    std::uint32_t vertexCount() const { return static_cast<std::uint32_t>(surface_.positions.size()); }

    void addVertex(const Vec3d& position, const Vec3d& normal, double s, double t) {
        surface_.positions.push_back(inFloats(transformPoint(position, placement_)));
        surface_.normals.push_back(inFloats(transformDirection(normal, placement_)));
        surface_.texCoords.push_back({static_cast<float>(s), static_cast<float>(t)});
    }

    void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        surface_.indices.insert(surface_.indices.end(), {a, b, c});
    }

    /// The rings go from the bottom up. The hints say whether the outside is made, the inside, or both.
    void revolve(const std::vector<Ring>& rings) {
        if (hints_.createBackFace) revolveSide(rings, true);
        if (hints_.createFrontFace) revolveSide(rings, false);
    }

    void revolveSide(const std::vector<Ring>& rings, bool isInside) {
        const unsigned count = segments();
        for (std::size_t row = 0; row < rings.size(); ++row) {
            const Ring& ring = rings[row];
            for (unsigned segment = 0; segment <= count; ++segment) {
                const double angle = 2 * pi * (segment % count) / count;
                const Vec3d outwards{std::cos(angle), std::sin(angle), 0};
                const Vec3d normal = outwards * ring.normalOutwards + Vec3d{0, 0, ring.normalUpwards};
                addVertex(outwards * ring.radius + Vec3d{0, 0, ring.z}, isInside ? -normal : normal,
                          1.0 * segment / count, ring.texCoord);
                if (row == 0 || segment == 0) continue;
                std::uint32_t right = vertexCount() - 1, left = right - 1;
                if (isInside) std::swap(left, right);
                if (ring.radius != 0) addTriangle(left, left - count - 1, right);
                if (rings[row - 1].radius != 0) addTriangle(left - count - 1, right - count - 1, right);
            }
        }
    }

    /// Rings `first` to `last` of a sphere with that many rows.
    void addSphereRows(double radius, double z, unsigned first, unsigned last, unsigned rows) {
        std::vector<Ring> rings;
        for (unsigned row = first; row <= last; ++row) {
            const double outwards = row % rows == 0 ? 0 : std::sin(pi * row / rows);
            const double upwards = -std::cos(pi * row / rows);
            rings.push_back({radius * outwards, z + radius * upwards, outwards, upwards, 1.0 * row / rows});
        }
        revolve(rings);
    }

    void addTube(double radius, double height) {
        if (hints_.createBody) revolve({{radius, -height / 2, 1, 0, 0}, {radius, height / 2, 1, 0, 1}});
    }

    /// `facing` is 1 for up and -1 for down.
    void addDisc(double radius, double z, double facing) {
        const std::uint32_t middle = vertexCount();
        addVertex({0, 0, z}, {0, 0, facing}, 0.5, 0.5);
        const unsigned count = segments();
        for (unsigned segment = 0; segment < count; ++segment) {
            const double x = std::cos(2 * pi * segment / count), y = facing * std::sin(2 * pi * segment / count);
            addVertex({x * radius, y * radius, z}, {0, 0, facing}, (x + 1) / 2, (y + 1) / 2);
            addTriangle(middle, middle + 1 + segment, middle + 1 + (segment + 1) % count);
        }
    }

    void addCone(const Cone& cone) {
        placeAt(cone.center, cone.rotation);
        const double base = -0.25 * cone.height;
        const Vec3d normal = normalized(Vec3d{cone.height, 0, cone.radius});
        const unsigned rows = divisions(10, 3);
        std::vector<Ring> rings;
        for (unsigned row = 0; row <= rows; ++row) {
            const double share = 1.0 * row / rows;
            rings.push_back({cone.radius * (1 - share), base + cone.height * share, normal.x, normal.z, share});
        }
        if (hints_.createBody) revolveSide(rings, false);
        if (hints_.createBottom) addDisc(cone.radius, base, -1);
    }

    void addBox(const Box& box) {
        placeAt(box.center, box.rotation);
        const auto addSide = [&](const Vec3d& normal, const Vec3d& up) {
            const std::uint32_t first = vertexCount();
            for (const Vec2d& at : {Vec2d{0, 1}, Vec2d{0, 0}, Vec2d{1, 0}, Vec2d{1, 1}}) {
                const Vec3d corner = normal + cross(up, normal) * (2 * at.x - 1) + up * (2 * at.y - 1);
                addVertex({corner.x * box.halfLengths.x, corner.y * box.halfLengths.y, corner.z * box.halfLengths.z},
                          normal, at.x, at.y);
            }
            addTriangle(first, first + 1, first + 3);
            addTriangle(first + 1, first + 2, first + 3);
        };
        for (const Vec3d& normal : {Vec3d{0, -1, 0}, Vec3d{0, 1, 0}, Vec3d{1, 0, 0}, Vec3d{-1, 0, 0}}) {
            if (hints_.createBody) addSide(normal, {0, 0, 1});
        }
        if (hints_.createTop) addSide({0, 0, 1}, {0, 1, 0});
        if (hints_.createBottom) addSide({0, 0, -1}, {0, 1, 0});
    }

    void addHeightField(const HeightField& field) {
        placeAt(field.origin, field.rotation);
        GroundGrid grid = gridOf(field);
        const double width = (grid.columns - 1.0) * field.xInterval, length = (grid.rows - 1.0) * field.yInterval;
        grid.place = [&](const Vec3d& point) { return Vec3d{point.x * width, point.y * length, point.z}; };
        const Surface ground = tessellateGrid(grid);
        for (const std::uint32_t index : ground.indices) surface_.indices.push_back(vertexCount() + index);
        for (std::size_t i = 0; i < ground.positions.size(); ++i) {
            const Vec2f& at = ground.texCoords[i];
            addVertex(inDoubles(ground.positions[i]), inDoubles(ground.normals[i]), at.x, at.y);
        }
    }

    void addMesh(const TriangleMesh& mesh) {
        placement_ = {};
        const ArrayView vertices = viewOf(mesh.vertices.get()).value_or(ArrayView());
        const ArrayView indices = viewOf(mesh.indices.get()).value_or(ArrayView());
        for (std::size_t first = 0; first + 3 <= indices.size; first += 3) {
            std::vector<Vec3d> corners;
            for (const double index : {indices.number(first), indices.number(first + 1), indices.number(first + 2)}) {
                if (index >= 0 && index < static_cast<double>(vertices.size))
                    corners.push_back(vertices.point(static_cast<std::size_t>(index)));
            }
            if (corners.size() < 3) continue;
            addTriangle(vertexCount(), vertexCount() + 1, vertexCount() + 2);
            const Vec3d normal = normalized(cross(corners[1] - corners[0], corners[2] - corners[1]));
            for (const Vec3d& corner : corners) addVertex(corner, normal, 0, 0);
        }
    }

    const TessellationHints& hints_;
    Matrix placement_;
    Surface surface_;
};

Surface tessellateWithin(const Shape* shape, const TessellationHints* hints, const std::optional<Limits>& limits,
                         std::uint64_t& excess) {
    constexpr std::uint64_t ordinaryTriangles = 10'000;
    const std::uint64_t mostExcess = limits.value_or(Limits()).maxTriangles / 100;
    const TessellationHints usual;
    ShapeTessellator tessellator(hints != nullptr ? *hints : usual);
    for (const Shape* part : partsOf(shape)) {
        const std::size_t before = tessellator.triangleCount();
        tessellator.add(*part);
        const std::uint64_t made = isAnyOf<HeightField, TriangleMesh>(*part) ? 0 : tessellator.triangleCount() - before;
        excess += made - std::min(made, ordinaryTriangles);
        if (excess > mostExcess) {
            throw Error(ErrorCode::LimitExceeded,
                        "the DetailRatio of the shapes' TessellationHints asks for more than " +
                            std::to_string(mostExcess) + " triangles" +
                            (limits ? ", which is a hundredth of the limit \"triangles\"" : "; lower it"));
        }
    }
    return std::move(tessellator).finish();
}

}  // namespace

std::vector<const Shape*> partsOf(const Shape* root) {
    std::vector<const Shape*> parts;
    std::unordered_set<const Shape*> seen;
    for (std::vector waiting{root}; !waiting.empty();) {
        const Shape* shape = waiting.back();
        waiting.pop_back();
        if (shape == nullptr || !seen.insert(shape).second) continue;
        parts.push_back(shape);
        if (const auto* composite = dynamic_cast<const CompositeShape*>(shape)) {
            for (const Ref<Shape>& child : composite->children) waiting.push_back(child.get());
        }
    }
    return parts;
}

Surface tessellate(const Shape& shape, const TessellationHints* hints) {
    std::uint64_t excess = 0;
    return tessellateWithin(&shape, hints, {}, excess);
}

Surface Tessellator::operator()(const ShapeDrawable& drawable) {
    std::uint64_t again = 0;
    return tessellateWithin(drawable.shape.get(), drawable.tessellationHints.get(), limits_,
                            counted_.insert(&drawable).second ? excess_ : again);
}

}  // namespace osgserial
