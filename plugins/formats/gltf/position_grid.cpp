#include "position_grid.h"

#include <osgserial/math/boxes.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <numbers>
#include <numeric>
#include <unordered_map>
#include <utility>

#include <exchange/flattening.h>
#include "coincidence.h"
#include "mesh_attributes.h"
#include "mesh_placement.h"

namespace osgserial::gltf {
namespace {

/// Of a step: vertices can count as coinciding up to this far apart.
constexpr double largestTolerance = 1.0 / 32;

/// Of a step. Floats often lie exactly midway between two points of the grid, where any noise would decide their side.
constexpr double roundingBias = 1.0 / 3000;

/// From a precision to the largest step that keeps it, for a vertex that goes with such a neighbour.
constexpr double stepPerPrecision = 1 / (std::numbers::sqrt3 * (0.5 + roundingBias + largestTolerance));

template <class Function>
Vec3d eachOf(const Vec3d& vector, const Function& function) {
    return componentwise<Vec3d>(function, vector);
}

Vec3d snapped(const Vec3d& point, double step) {
    return step > 0 ? eachOf(point, [&](double each) { return std::round(each / step + roundingBias) * step + 0.0; })
                    : point;
}

double largestIn(const Vec3d& vector) { return std::max({std::abs(vector.x), std::abs(vector.y), std::abs(vector.z)}); }
double reachOf(const BoundingBoxd& box) { return std::max(largestIn(box.minimum), largestIn(box.maximum)); }

/// 0 if floats could do nothing with it.
double powerOfTwoBelow(double number) {
    return number > 0x1p-90 && number < 0x1p90 ? std::ldexp(1.0, std::ilogb(number)) : 0;
}

/// The matrix's axes if they lie along the world's, with length 1, since the grid is then the same in both.
/// Otherwise the world's.
Matrix gridAxesFor(const Matrix& matrix) {
    Matrix axes;
    for (std::size_t i = 0; const Vec3d& axis : axesOf(matrix)) {
        const Vec3d whole = snapped(normalized(axis), 1);
        if (largestIn(normalized(axis) - whole) > 1e-12 || dot(whole, whole) != 1) return {};
        axes.rows[i++] = {whole.x, whole.y, whole.z, 0};
    }
    return inverseOf(axes) ? axes : Matrix();
}

/// Takes the normals, the tangents and the winding into other coordinates.
void transformSurface(const exchange::ModelNode& node, exchange::ModelMesh& mesh, const Matrix& matrix) {
    const exchange::PlacedMesh placed(node, {}, mesh, matrix);
    for (std::size_t i = 0; i < mesh.normals.size(); ++i) mesh.normals[i] = placed.normal(i);
    if (mirrors(matrix)) reverseTriangles(mesh);
    for (exchange::CustomAttribute& attribute : mesh.customAttributes) {
        const auto* tangents = dynamic_cast<const Vec4Array*>(attribute.values.get());
        if (attribute.name != tangentName || tangents == nullptr) continue;
        // The array may be the scene's own.
        attribute.values = make<Vec4Array>(exchange::mapped(tangents->elements, [&](const Vec4f& each) {
            const Vec3f direction = exchange::unitNormal(transformDirection(vectorCast<Vec3d>(each), matrix));
            return Vec4f{direction.x, direction.y, direction.z, mirrors(matrix) ? -each.w : each.w};
        }));
    }
}

/// New coordinates for the meshes of a node, in which the world's grid has a power of two for its step.
struct Frame {
    Matrix axes;
    Matrix toAxes;  ///< The inverse.
    Vec3d origin;   ///< On the grid.
    double unit = 1;

    Matrix toWorld() const { return scalingMatrix({unit, unit, unit}) * axes * Matrix::translation(origin); }
    Vec3d fromWorld(const Vec3d& point) const { return transformDirection(point - origin, toAxes) / unit; }
};

class GridSnapper {
public:
    GridSnapper(exchange::Model& model, std::optional<double> precision) : model_(model), placed_(model) {
        largestStep_ = std::min(precision.value_or(defaultPrecision()) * stepPerPrecision, 0x1p80);
        // A power of two needs no scale in the nodes. A precision that was asked for is used to within a 64th.
        const double power = powerOfTwoBelow(largestStep_);
        unit_ = precision && power > 0 ? std::floor(64 * largestStep_ / power) / 64 : 1;
        step_ = power * unit_;
        for (const exchange::ModelMesh& mesh : model.meshes)
            firstIds_.push_back(firstIds_.back() + mesh.positions.size());
    }

    std::vector<double> snap(bool prefersIntegers) {
        chooseGrids(prefersIntegers);
        if (step_ == 0 || !findSeams()) return std::vector<double>(model_.meshes.size());
        const std::vector<Matrix> world = model_.worldMatrices();
        for (std::size_t mesh = 0; mesh < model_.meshes.size(); ++mesh) {
            model_.meshes[mesh].removedOrigin = {};
            if (!isOnWorldGrid_[mesh] && steps_[mesh] > 0) snapInOwnCoordinates(mesh);
        }
        for (const auto& [node, frame] : frames_) moveIntoFrame(node, frame, world);
        return steps_;
    }

private:
    BoundingBoxd worldBoxOf(const Placement& placement) const {
        return transformBox(placed_.boxes[placement.mesh], placed_.nodes[placement.node].toWorld);
    }

    /// A tile at the edge of a survey can be small, and must have its neighbours' grid all the same. It lies away from
    /// the origin, and has no normals, or else a texture.
    double defaultPrecision() const {
        constexpr double millimetre = 0.001;
        constexpr double smallSize = 5;
        BoundingBoxd box = boxAround(std::span<const Vec3d>());
        for (const Placement& placement : placed_.placements) enclose(box, worldBoxOf(placement));
        if (isEmpty(box)) return millimetre;
        const double size = largestIn(box.maximum - box.minimum);
        const auto looksSurveyed = [&](const exchange::ModelMesh& mesh) {
            return mesh.normals.empty() ? reachOf(box) >= 1 : !mesh.texCoords().empty() && reachOf(box) >= smallSize;
        };
        const bool mayBeTile = size >= 0.1 && std::ranges::all_of(model_.meshes, looksSurveyed);
        return mayBeTile ? millimetre : millimetre * std::min(1.0, size / smallSize);
    }

    /// Whether it can take other coordinates.
    bool canMove(std::size_t mesh) const { return placed_.uses[mesh] == 1 && model_.meshes[mesh].morphTargets.empty(); }

    /// Empty if none of its meshes can move, or if they are too large for floats to hold the grid.
    std::optional<Frame> frameFor(std::size_t node, bool prefersIntegers) const {
        constexpr std::size_t verticesWorthATransform = 200;
        const Matrix& toWorld = placed_.nodes[node].toWorld;
        const Matrix axes = gridAxesFor(toWorld);
        Frame frame{axes, inverseOf(axes).value(), snapped(transformPoint({}, toWorld), step_), unit_};
        BoundingBoxd box = boxAround(std::span<const Vec3d>());
        std::size_t vertexCount = 0;
        for (const exchange::Part& part : model_.nodes[node].parts) {
            if (!canMove(part.mesh)) continue;
            enclose(box, worldBoxOf({node, part.mesh}));
            vertexCount += model_.meshes[part.mesh].positions.size();
        }
        if (vertexCount == 0) return std::nullopt;
        // meshopt pays for each change of sign, and for the bytes of a float.
        if (prefersIntegers && vertexCount >= verticesWorthATransform) {
            frame.origin = snapped(transformDirection(transformBox(box, frame.toAxes).minimum, axes), step_);
            if (largestIn(box.maximum - box.minimum) < step_ * (UINT16_MAX - 1)) frame.unit = step_;
        }
        const auto fits = [&] {
            return reachOf({box.minimum - frame.origin, box.maximum - frame.origin}) < step_ * 8e6;
        };
        if (!fits()) frame.origin = snapped(middleOf(box), step_);
        return fits() ? std::optional(frame) : std::nullopt;
    }

    void chooseGrids(bool prefersIntegers) {
        for (std::size_t node = 0; step_ > 0 && node < model_.nodes.size(); ++node) {
            const ModelPlacement::OfNode& placed = placed_.nodes[node];
            if (model_.nodes[node].parts.empty() || !placed.isRigid || !inverseOf(placed.toWorld)) continue;
            if (const std::optional<Frame> frame = frameFor(node, prefersIntegers)) frames_.emplace(node, *frame);
        }
        std::vector<double> scales(model_.meshes.size());
        for (const auto& [node, mesh] : placed_.placements) {
            scales[mesh] = std::max(scales[mesh], placed_.nodes[node].largestScale);
            const auto frame = frames_.find(node);
            isOnWorldGrid_[mesh] = frame != frames_.end() && canMove(mesh);
            steps_[mesh] = isOnWorldGrid_[mesh] ? step_ / frame->second.unit
                           : scales[mesh] > 0   ? powerOfTwoBelow(largestStep_ / scales[mesh])
                                                : 0;
        }
    }

    std::size_t meshOf(PlacedVertex vertex) const { return placed_.placements[vertex.placement].mesh; }
    std::size_t idOf(PlacedVertex vertex) const { return firstIds_[meshOf(vertex)] + vertex.vertex; }

    /// In the world, after rounding by `ownStep` in the mesh's coordinates.
    Vec3d positionOf(PlacedVertex vertex, double ownStep = 0) const {
        const auto& [node, mesh] = placed_.placements[vertex.placement];
        const Vec3d own = inDoubles(model_.meshes[mesh].positions[vertex.vertex]);
        return transformPoint(snapped(own, ownStep), placed_.nodes[node].toWorld);
    }

    Vec3d snappedPositionOf(PlacedVertex vertex) const {
        const std::size_t mesh = meshOf(vertex);
        return isOnWorldGrid_[mesh] ? snapped(positionOf(vertex), step_) : positionOf(vertex, steps_[mesh]);
    }

    /// Under different matrices, vertices coincide only as far as their floats allow.
    double tolerance() const {
        double reach = 0;
        for (const auto& [node, mesh] : placed_.placements)
            reach = std::max(reach, reachOf(placed_.boxes[mesh]) * placed_.nodes[node].largestScale);
        return std::min(step_ * largestTolerance, reach * 0x1p-20);
    }

    /// The vertices that rounding may part from others. Empty if instances make them too many to search.
    std::optional<std::vector<PlacedVertex>> verticesAtRisk(double tolerance) const {
        constexpr std::size_t mostCopies = 16'000'000;
        const std::vector<Placement>& all = placed_.placements;
        const auto differ = [&](const Placement& a, const Placement& b) {
            return placed_.nodes[a.node].toWorld != placed_.nodes[b.node].toWorld || !isOnWorldGrid_[a.mesh] ||
                   !isOnWorldGrid_[b.mesh];
        };
        std::vector<PlacedVertex> vertices;
        if (std::ranges::adjacent_find(all, differ) == all.end()) return vertices;
        std::size_t count = 0;
        for (const Placement& each : all) count += model_.meshes[each.mesh].positions.size();
        if (count > firstIds_.back() + mostCopies) return std::nullopt;

        const bool hasOneGrid =
            std::ranges::all_of(all, [&](const Placement& each) { return isOnWorldGrid_[each.mesh]; });
        const auto liesMidway = [&](const Vec3d& point) {
            return largestIn(point - snapped(point, step_)) >= step_ * (0.5 - roundingBias) - tolerance;
        };
        for (PlacedVertex each; each.placement < all.size(); ++each.placement) {
            for (each.vertex = 0; each.vertex < model_.meshes[meshOf(each)].positions.size(); ++each.vertex) {
                if (!hasOneGrid || liesMidway(positionOf(each))) vertices.push_back(each);
            }
        }
        return vertices;
    }

    /// Vertices that touch form sets, also through other instances of their meshes. This is the set's own number.
    std::size_t setOf(std::size_t id) {
        while (sets_[id] != id) id = sets_[id] = sets_[sets_[id]];
        return id;
    }

    /// False if they cannot be found.
    bool findSeams() {
        const double near = tolerance();
        const std::optional<std::vector<PlacedVertex>> vertices = verticesAtRisk(near);
        if (!vertices || vertices->empty()) return vertices.has_value();
        sets_.resize(firstIds_.back());
        std::iota(sets_.begin(), sets_.end(), 0);
        std::vector<std::size_t> parted;
        const auto join = [&](PlacedVertex first, PlacedVertex other) {
            sets_[setOf(idOf(other))] = setOf(idOf(first));
            const Vec3d goal = snappedPositionOf(first);
            const double gap = lengthOf(goal - snappedPositionOf(other));
            if (gap <= lengthOf(positionOf(first) - positionOf(other)) + step_ * 1e-6) return;
            if (isOnWorldGrid_[meshOf(first)] && isOnWorldGrid_[meshOf(other)])
                gridPoints_[idOf(other)] = goal;
            else if (first.placement != other.placement)
                parted.push_back(idOf(first));
        };
        forEachCoincidence(
            *vertices, [&](PlacedVertex each) { return positionOf(each); }, near, join);
        isPinned_.resize(sets_.size());
        for (const std::size_t id : parted) isPinned_[setOf(id)] = true;
        return true;
    }

    bool isPinned(std::size_t id) { return !isPinned_.empty() && isPinned_[setOf(id)]; }

    /// It stays in its place, but for the last bit of a float, which meshopt has no room for.
    static Vec3f pinned(const Vec3d& point, double step) {
        return inFloats(eachOf(point, [&](double each) {
            const double fine = std::min(powerOfTwoBelow(std::abs(each) * 0x1p-22), step);
            return fine > 0 ? std::round(each / fine) * fine : 0;
        }));
    }

    void snapInOwnCoordinates(std::size_t position) {
        exchange::ModelMesh& mesh = model_.meshes[position];
        const double step = steps_[position];
        for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
            const Vec3d exact = inDoubles(mesh.positions[i]);
            mesh.positions[i] =
                isPinned(firstIds_[position] + i) ? pinned(exact, step) : inFloats(snapped(exact, step));
            // A target makes up for the error of the vertex, so that the two errors do not add up.
            for (exchange::MorphTarget& target : mesh.morphTargets) {
                Vec3f& offset = target.positions[i];
                if (offset != Vec3f())
                    offset = inFloats(snapped(inDoubles(offset) + exact - inDoubles(mesh.positions[i]), step));
            }
        }
    }

    void snapInWorld(std::size_t position, const Matrix& toWorld, const Frame& frame) {
        for (std::size_t id = firstIds_[position]; Vec3f & vertex : model_.meshes[position].positions) {
            const Vec3d exact = transformPoint(inDoubles(vertex), toWorld);
            const auto shared = gridPoints_.find(id);
            const Vec3d onGrid = shared == gridPoints_.end() ? snapped(exact, step_) : shared->second;
            vertex = isPinned(id++) ? pinned(frame.fromWorld(exact), steps_[position])
                                    : inFloats(snapped(frame.fromWorld(onGrid), steps_[position]));
        }
    }

    void moveIntoFrame(std::size_t position, const Frame& frame, const std::vector<Matrix>& world) {
        exchange::ModelNode& node = model_.nodes[position];
        const Matrix& toWorld = world[position];
        std::vector<exchange::Part> moved;
        std::vector<exchange::Part> others;
        for (const exchange::Part& part : node.parts) (canMove(part.mesh) ? moved : others).push_back(part);
        for (const exchange::Part& part : moved) {
            snapInWorld(part.mesh, toWorld, frame);
            if (axesOf(toWorld) != axesOf(frame.axes))
                transformSurface(node, model_.meshes[part.mesh], toWorld * frame.toAxes);
            model_.materials[part.material].normalizes |= frame.unit != 1 || !isRigid(toWorld);
        }
        if (frame.toWorld() == toWorld) return;
        const std::optional<Matrix> toParent = inverseOf(position == 0 ? Matrix() : world[node.parent]);
        if (placed_.nodes[position].isAnonymous && others.empty() && toParent) {
            node.matrix = frame.toWorld() * *toParent;
        } else {
            node.parts = std::move(others);
            const std::size_t child = model_.addNode(position, {}, frame.toWorld() * inverseOf(toWorld).value());
            model_.nodes[child].parts = std::move(moved);
        }
    }

    exchange::Model& model_;
    const ModelPlacement placed_;
    double largestStep_ = 0;
    double unit_ = 1;  ///< What makes a power of two into the step.
    double step_ = 0;
    std::map<std::size_t, Frame> frames_;  ///< By node.

    // By mesh.
    std::vector<bool> isOnWorldGrid_ = std::vector<bool>(model_.meshes.size());
    std::vector<double> steps_ = std::vector<double>(model_.meshes.size());
    std::vector<std::size_t> firstIds_{0};  ///< The vertices of all meshes are numbered through.

    // By such a number.
    std::vector<std::size_t> sets_;
    std::vector<bool> isPinned_;
    std::unordered_map<std::size_t, Vec3d> gridPoints_;  ///< Where it is not the nearest.
};

}  // namespace

std::vector<double> snapToGrid(exchange::Model& model, std::optional<double> precision, bool prefersIntegers) {
    return GridSnapper(model, precision).snap(prefersIntegers);
}

}  // namespace osgserial::gltf
