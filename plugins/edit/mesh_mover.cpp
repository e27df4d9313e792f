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

Vec3d roundedTo(double step, const Vec3d& point) {
    return Vec3d{std::rint(point.x / step), std::rint(point.y / step), std::rint(point.z / step)} * step;
}

double diagonalOf(const BoundingBoxd& box) { return isEmpty(box) ? 0 : lengthOf(box.maximum - box.minimum); }

std::vector<Vec3d> pointsIn(const Array& array) {
    const ArrayView view = viewOf(&array).value_or(ArrayView());
    std::vector<Vec3d> points(view.size);
    const auto* plain = dynamic_cast<const Vec3Array*>(&array);
    for (std::size_t i = 0; i < points.size(); ++i)
        points[i] = plain != nullptr ? inDoubles(plain->elements[i]) : view.point(i);
    return points;
}

template <class Element>
Ref<Array> arrayLike(const Array& source, const std::vector<Vec3d>& values) {
    auto array = make<ArrayOf<Element>>();
    array->binding = source.binding;
    array->elements.reserve(values.size());
    for (const Vec3d& value : values) array->elements.push_back(vectorCast<Element>(value));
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
        for (const Vec3d& point : pointsIn(*array)) {
            if (isFinite(point)) enclose(known.box, {point, point});
        }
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
    std::vector<Vec3d> points = pointsIn(source), images;
    images.reserve(points.size());
    for (const Vec3d& point : points) {
        if (isFinite(point)) images.push_back(transformPoint(point, result.toWorld));
    }
    move_(images);
    verticesMoved_ += images.size();
    const auto replacePoints = [&](const auto& fromImage) {
        auto image = images.begin();
        for (Vec3d& point : points) {
            if (isFinite(point)) point = fromImage(*image++);
        }
    };

    if (result.keepsCoordinates) {
        const Matrix back = inverseOf(result.above = result.affine).value_or(Matrix());
        replacePoints([&](const Vec3d& image) { return transformPoint(image, back); });
        const bool isDouble = viewOf(&source).value_or(ArrayView()).type == NumberType::Double;
        result.array = isDouble ? arrayLike<Vec3d>(source, points) : arrayLike<Vec3f>(source, points);
        return;
    }
    const BoundingBoxd box = boxAround(images);
    // The lattice would show in a mesh whose vertices are only millimetres apart.
    const bool isMinute = diagonalOf(box) < 16 * latticeStep * std::sqrt(static_cast<double>(images.size()));
    const Vec3d reach = componentMax(box.maximum - anchor_, anchor_ - box.minimum);
    if (std::max({reach.x, reach.y, reach.z}) > floatReach) anchor_ = roundedTo(anchorStep, middleOf(box));
    const Vec3d anchor = isMinute ? middleOf(box) : anchor_;
    replacePoints([&](const Vec3d& image) { return (isMinute ? image : roundedTo(latticeStep, image)) - anchor; });
    result.array = arrayLike<Vec3f>(source, points);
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
    std::vector<Vec3d> values = pointsIn(*mesh.normalArray);
    for (Vec3d& normal : values) normal = normalized(alongX * normal.x + alongY * normal.y + alongZ * normal.z);
    known = {affine, arrayLike<Vec3f>(*mesh.normalArray, values)};
    return known.array;
}

}  // namespace osgserial::edit
