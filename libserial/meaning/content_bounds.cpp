// The extent of each kind of thing that is drawn.

#include <osgserial/core/error.h>
#include <osgserial/meaning/box_builder.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/meaning/surface_grid.h>
#include <osgserial/scene/direct_drawables.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/sim/light_point.h>
#include <osgserial/scene/terrain.h>
#include <osgserial/scene/text.h>
#include <osgserial/spatial/world_geometry.h>

namespace osgserial {
namespace {

template <class T>
[[gnu::always_inline]] inline void growBox(BoundingBox<T>& box, const Vec3<T>& point) {
    if (!isFinite(point)) return;
    const auto &low = box.minimum, &high = box.maximum;
    box = {{std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)},
           {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)}};
}

/// The common case, several times as fast as the general one.
void growByIndexed(BoundingBoxd& box, const std::vector<Vec3f>& points, const ArrayView& indices) {
    // In a whole mesh a vertex has about six indices, so it pays to mark them first.
    std::vector<std::uint8_t> isUsed(indices.size >= points.size() ? points.size() : 0);
    BoundingBoxf used;
    withNumberType(indices.type, [&](auto zero) {
        for (const auto index : std::span(static_cast<const decltype(zero)*>(indices.data), indices.size)) {
            const auto at = static_cast<std::size_t>(index);  // NOLINT(bugprone-signed-char-misuse): it is a number
            if (at < isUsed.size()) {
                isUsed[at] = 1;
            } else if (at < points.size()) {
                growBox(used, points[at]);
            }
        }
    });
    for (std::size_t at = 0; at < isUsed.size(); ++at) {
        if (isUsed[at] != 0) growBox(used, points[at]);
    }
    if (used == BoundingBoxf()) return;
    growBox(box, inDoubles(used.minimum));
    growBox(box, inDoubles(used.maximum));
}

/// A vertex may come more than once.
void forEachVertex(const PrimitiveRun& run, const VertexPositions& positions, const auto& visit) {
    const auto add = [&](std::int64_t vertex) {
        if (const std::optional<Vec3d> position = positions.find(vertex)) visit(*position);
    };
    if (run.indices) {
        for (std::uint64_t i = 0; i < run.count; ++i) add(run.vertex(i));
        return;
    }
    const std::int64_t end = std::min(run.vertex(run.count), static_cast<std::int64_t>(positions.size()));
    for (std::int64_t vertex = std::max<std::int64_t>(run.firstVertex, 0); vertex < end; ++vertex) add(vertex);
}

void addGeometry(const Geometry& geometry, const BoxBuilder& builder) {
    if (builder.keepsAxes()) return builder.addBox(boxOf(geometry));
    const VertexPositions positions(geometry);
    for (const PrimitiveRun& run : runsOf(geometry))
        forEachVertex(run, positions, [&](const Vec3d& point) { builder.addPoint(point); });
}

/// Calls `visit(column, row, height)` for the points of the grid that have a height.
template <class Visit>
void forEachHeight(const HeightField& field, const Visit& visit) {
    const ArrayView heights = viewOf(field.heights.get()).value_or(ArrayView());
    const std::size_t columns = field.size.columns;
    for (std::size_t i = 0; i < std::min(heights.size, columns * field.size.rows); ++i) {
        const std::size_t row = i / columns;
        visit(static_cast<double>(i % columns), static_cast<double>(row), heights.number(i));
    }
}

void addSimpleShape(const Shape& shape, const BoxBuilder& builder) {
    const auto placedAs = [&](const Quat& rotation, const Vec3f& center) {
        return builder.within(rotationMatrix(rotation) * Matrix::translation(inDoubles(center)));
    };
    const auto addDisc = [](const BoxBuilder& placed, double z, double radius) {
        placed.addEllipsoid({0, 0, z}, {{{radius, 0, 0}, {0, radius, 0}, {}}});
    };
    if (const auto* sphere = dynamic_cast<const Sphere*>(&shape)) {
        builder.addSphere(inDoubles(sphere->center), sphere->radius);
    } else if (const auto* box = dynamic_cast<const Box*>(&shape)) {
        const BoxBuilder placed = placedAs(box->rotation, box->center);
        placed.within(scalingMatrix(inDoubles(box->halfLengths))).addBox({{-1, -1, -1}, {1, 1, 1}});
    } else if (const auto* cone = dynamic_cast<const Cone*>(&shape)) {
        const BoxBuilder placed = placedAs(cone->rotation, cone->center);
        addDisc(placed, -0.25 * cone->height, cone->radius);
        placed.addPoint({0, 0, 0.75 * cone->height});
    } else if (const auto* cylinder = dynamic_cast<const Cylinder*>(&shape)) {
        const BoxBuilder placed = placedAs(cylinder->rotation, cylinder->center);
        for (const double end : {-0.5, 0.5}) addDisc(placed, end * cylinder->height, cylinder->radius);
    } else if (const auto* capsule = dynamic_cast<const Capsule*>(&shape)) {
        const BoxBuilder placed = placedAs(capsule->rotation, capsule->center);
        for (const double end : {-0.5, 0.5}) placed.addSphere({0, 0, end * capsule->height}, capsule->radius);
    } else if (const auto* field = dynamic_cast<const HeightField*>(&shape)) {
        const BoxBuilder placed = placedAs(field->rotation, field->origin);
        forEachHeight(*field, [&](double column, double row, double height) {
            placed.addPoint({column * field->xInterval, row * field->yInterval, height});
        });
    } else if (const auto* mesh = dynamic_cast<const TriangleMesh*>(&shape)) {
        const ArrayView vertices = viewOf(mesh->vertices.get()).value_or(ArrayView());
        for (std::size_t i = 0; i < vertices.size; ++i) builder.addPoint(vertices.point(i));
    }
}

void addTile(const terrain::TerrainTile& tile, const BoxBuilder& builder) {
    const Ref<terrain::Layer>& elevation = tile.elevationLayer;
    const terrain::Locator* locator = locatorOf(tile);
    if (locator == nullptr) return;

    if (const auto layer = as<terrain::HeightFieldLayer>(elevation); layer && layer->heightField) {
        const HeightField::Size size = layer->heightField->size;
        return forEachHeight(*layer->heightField, [&](double column, double row, double height) {
            builder.addPoint(locate(*locator, {column / (size.columns - 1), row / (size.rows - 1), height}));
        });
    }
    constexpr int steps = 16;  // A tile without heights still curves with the planet.
    for (int row = 0; row <= steps; ++row) {
        for (int column = 0; column <= steps; ++column) {
            builder.addPoint(locate(*locator, {1.0 * column / steps, 1.0 * row / steps, 0}));
        }
    }
}

void addWorldGeometry(const WorldGeometry& ground, const BoxBuilder& builder) {
    try {
        builder.addBox(ground.bounds());
    } catch (const Error&) {
        // What is damaged has no extent. Drawing, querying and checking it say why.
    }
}

}  // namespace

BoundingBoxd boxOf(const Geometry& geometry) {
    const VertexPositions positions(geometry);
    const auto* plain = geometry.oldStyleUses.empty() ? dynamic_cast<const Vec3Array*>(positions.array()) : nullptr;
    BoundingBoxd box;
    for (const PrimitiveRun& run : runsOf(geometry)) {
        if (run.indices && plain != nullptr && run.firstVertex == 0) {
            growByIndexed(box, plain->elements, *run.indices);
        } else {
            forEachVertex(run, positions, [&](const Vec3d& point) { growBox(box, point); });
        }
    }
    return box;
}

BoundingBoxd movedBox(const BoundingBoxd& box, const Matrix& matrix) {
    BoundingBoxd moved;
    std::uint64_t work = 0;
    BoxBuilder(moved, matrix, work).addBox(box);
    return moved;
}

BoundingBoxd contentBoxOf(const Node& node) {
    BoundingBoxd box;
    std::uint64_t work = 0;
    addContent(node, BoxBuilder(box, Matrix(), work));
    return box;
}

std::optional<Vec3d> positionOf(const LightSource& source) {
    if (!source.light || source.referenceFrame != ReferenceFrame::Relative) return std::nullopt;
    const Vec4f& position = source.light->position;
    const Vec3d point = Vec3d{position.x, position.y, position.z} * (1.0 / position.w);
    return isFinite(point) ? std::optional(point) : std::nullopt;
}

void addContent(const Node& node, const BoxBuilder& builder) {
    if (const auto* geometry = dynamic_cast<const Geometry*>(&node)) {
        addGeometry(meshOf(*geometry), builder);
    } else if (const auto* solid = dynamic_cast<const ShapeDrawable*>(&node)) {
        for (const Shape* part : partsOf(solid->shape.get())) addSimpleShape(*part, builder);
    } else if (const auto* text = dynamic_cast<const text::TextBase*>(&node)) {
        builder.addPoint(inDoubles(text->position));
    } else if (const auto* pixels = dynamic_cast<const DrawPixels*>(&node)) {
        builder.addPoint(inDoubles(pixels->position));
    } else if (const auto* lights = dynamic_cast<const sim::LightPointNode*>(&node)) {
        for (const sim::LightPoint& light : lights->lightPoints) builder.addPoint(inDoubles(light.position));
    } else if (const auto* tile = dynamic_cast<const terrain::TerrainTile*>(&node)) {
        addTile(*tile, builder);
    } else if (const auto* ground = dynamic_cast<const WorldGeometry*>(&node)) {
        addWorldGeometry(*ground, builder);
    }
}

}  // namespace osgserial
