#include "mesh_mover.h"

#include <osgserial/math/boxes.h>
#include <osgserial/math/matrices.h>
#include <osgserial/meaning/vertex_attributes.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <cmath>

#include "mesh_splitting.h"

namespace osgserial::edit {
namespace {

// Positions are rounded to one lattice, on which a float is exact within `floatReach` of its translation. So a vertex
// that two meshes have is the same in both, whatever their translations.
constexpr double latticeStep = 0x1p-13;
constexpr double floatReach = latticeStep * 0x1p24;
constexpr double anchorStep = 256;
constexpr double longestDiagonal = 2 * floatReach - anchorStep;

/// `step` is a power of two. The sum has no digits below it, and this is several times as fast as std::rint().
[[gnu::always_inline]] inline Vec3d roundedTo(double step, const Vec3d& point) {
    const Vec3d large = Vec3d{1, 1, 1} * (step * 0x1.8p52);
    return point + large - large;
}

double diagonalOf(const BoundingBoxd& box) { return isEmpty(box) ? 0 : lengthOf(box.maximum - box.minimum); }

void forEachPoint(const Array& array, const auto& visit) {
    if (const auto* plain = dynamic_cast<const Vec3Array*>(&array)) {
        for (const Vec3f& point : plain->elements) visit(inDoubles(point));
        return;
    }
    const ArrayView view = viewOf(&array).value_or(ArrayView());
    for (std::size_t i = 0; i < view.size; ++i) visit(view.point(i));
}

std::size_t sizeOf(const Array& array) { return viewOf(&array).value_or(ArrayView()).size; }

/// An array with what `change` makes of each point.
template <class Element>
Ref<Array> changed(const Array& source, const auto& change) {
    auto array = make<ArrayOf<Element>>();
    array->binding = source.binding;
    array->elements.resize(sizeOf(source));
    auto element = array->elements.begin();
    forEachPoint(source, [&](const Vec3d& point) { *element++ = vectorCast<Element>(change(point)); });
    return array;
}

template <class Mesh>
auto& positionSlotOf(Mesh& mesh) {
    return mesh.vertexArray || mesh.vertexAttribArrays.empty() ? mesh.vertexArray : mesh.vertexAttribArrays.front();
}

}  // namespace

std::vector<PlacedNode> MeshMover::moved(const Geometry& mesh, const Matrix& toWorld, bool keepsCoordinates) {
    if (!positionSlotOf(mesh)) return {{make<Geometry>(mesh)}};
    const Positions& positions = positionsOf(positionSlotOf(mesh), toWorld, keepsCoordinates);
    const double longest = longestDiagonal / largestScaleOf(positions.affine);
    std::vector<PlacedNode> pieces;
    if (!keepsCoordinates && diagonalOf(positions.box) > longest) {
        for (const Ref<Geometry>& piece : splitMesh(mesh, longest))
            pieces.push_back(movedWhole(*piece, toWorld, false));
    }
    if (pieces.empty()) pieces.push_back(movedWhole(mesh, toWorld, keepsCoordinates));
    return pieces;
}

MeshMover::Positions& MeshMover::positionsOf(const Ref<Array>& array, const Matrix& toWorld, bool keepsCoordinates) {
    const auto [entry, isNew] = positions_.try_emplace(array);
    Positions& known = entry->second;
    if (!isNew && known.toWorld == toWorld && known.keepsCoordinates == keepsCoordinates) return known;
    if (isNew) {
        BoundingBoxd box;
        forEachPoint(*array, [&](const Vec3d& point) {
            if (isFinite(point)) enclose(box, {point, point});
        });
        known.box = box;
    }
    const Matrix affine = isEmpty(known.box) ? Matrix() : affineWithin(transformBox(known.box, toWorld), move_).matrix;
    return known = {known.box, toWorld, keepsCoordinates, toWorld * affine};
}

PlacedNode MeshMover::movedWhole(const Geometry& mesh, const Matrix& toWorld, bool keepsCoordinates) {
    const auto copy = make<Geometry>(mesh);
    Ref<Array>& array = positionSlotOf(*copy);
    Positions& positions = positionsOf(array, toWorld, keepsCoordinates);
    if (isEmpty(positions.box)) return {copy};
    if (!positions.array) movePositions(*array, positions);
    array = positions.array;
    if (!keepsCoordinates) copy->normalArray = movedNormals(mesh, positions.affine);
    copy->initialBound.reset();
    copy->initialBox.reset();
    return {copy, positions.above};
}

void MeshMover::movePositions(const Array& source, Positions& result) {
    std::vector<Vec3d> images;
    images.reserve(sizeOf(source));
    const bool isInWorld = result.toWorld == Matrix();
    forEachPoint(source, [&](const Vec3d& point) {
        if (isFinite(point)) images.push_back(isInWorld ? point : transformPoint(point, result.toWorld));
    });
    move_(images);
    verticesMoved_ += images.size();
    auto image = images.begin();

    if (result.keepsCoordinates) {
        const Matrix back = inverseOf(result.above = result.affine).value_or(Matrix());
        const auto next = [&](const Vec3d& point) { return isFinite(point) ? transformPoint(*image++, back) : point; };
        const bool isDouble = viewOf(&source).value_or(ArrayView()).type == NumberType::Double;
        result.array = isDouble ? changed<Vec3d>(source, next) : changed<Vec3f>(source, next);
        return;
    }
    const BoundingBoxd box = boxAround(images);
    // The lattice would show in a mesh whose vertices are only millimetres apart.
    const bool isMinute = diagonalOf(box) < 16 * latticeStep * std::sqrt(static_cast<double>(images.size()));
    const Vec3d reach = componentMax(box.maximum - anchor_, anchor_ - box.minimum);
    if (std::max({reach.x, reach.y, reach.z}) > floatReach) anchor_ = roundedTo(anchorStep, middleOf(box));
    const Vec3d anchor = isMinute ? middleOf(box) : anchor_;
    result.array = changed<Vec3f>(source, [&](const Vec3d& point) {
        if (!isFinite(point)) return point;
        return (isMinute ? *image++ : roundedTo(latticeStep, *image++)) - anchor;
    });
    result.above = Matrix::translation(anchor);
}

Ref<Array> MeshMover::movedNormals(const Geometry& mesh, const Matrix& affine) {
    const VertexAttribute normals(mesh, Geometry::Attribute::Normal);
    if (normals.elements.size == 0) return mesh.normalArray;
    Normals& known = normals_[mesh.normalArray];
    if (known.array && known.affine == affine) return known.array;

    // The inverse transpose, but for its length.
    const auto [x, y, z] = axesOf(affine);
    const double side = mirrors(affine) ? -1 : 1;
    const Vec3d alongX = cross(y, z) * side, alongY = cross(z, x) * side, alongZ = cross(x, y) * side;
    known = {affine, changed<Vec3f>(*mesh.normalArray, [&](const Vec3d& normal) {
                 return normalized(alongX * normal.x + alongY * normal.y + alongZ * normal.z);
             })};
    return known.array;
}

}  // namespace osgserial::edit
