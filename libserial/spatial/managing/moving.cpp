// Translating, rotating and scaling transforms.

#include <osgserial/core/error.h>
#include <osgserial/math/quaternions.h>
#include <osgserial/scene/transform.h>
#include <osgserial/spatial/scene_manager.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include "instance_tree.h"

namespace osgserial {
namespace {

Vec3d rowOf(const Matrix& matrix, std::size_t row) {
    return {matrix.rows[row].x, matrix.rows[row].y, matrix.rows[row].z};
}

Matrix withoutTranslation(Matrix matrix) {
    matrix.rows[3] = {0, 0, 0, 1};
    return matrix;
}

/// The same turn about the same axis, given in the coordinates that the matrix leads to.
Quat turnCarriedBy(const Matrix& matrix, const Quat& turn) {
    const Vec3d x = normalized(rowOf(matrix, 0)), y = normalized(rowOf(matrix, 1)), z = normalized(rowOf(matrix, 2));
    const double sine = lengthOf(Vec3d{turn.x, turn.y, turn.z});
    const bool isMirrored = dot(cross(x, y), z) < 0;
    const Vec3d axis = normalized(x * turn.x + y * turn.y + z * turn.z) * (isMirrored ? -sine : sine);
    return {axis.x, axis.y, axis.z, turn.w};
}

/// One of the two classes of transform that can be moved. Arguments are in its parent's coordinates.
class Movable {
public:
    /// `amount` is what the caller gave, to be checked.
    Movable(const Instance& instance, const Vec3d& amount)
        : instance_(instance),
          plain_(dynamic_cast<MatrixTransform*>(instance.node.get())),
          posed_(dynamic_cast<PositionAttitudeTransform*>(instance.node.get())) {
        if (plain_ == nullptr && posed_ == nullptr)
            refuse("is not a MatrixTransform or PositionAttitudeTransform, so it cannot be moved");
        if (!isFinite(amount)) refuse("cannot be moved by a number that is not finite");
    }

    [[noreturn]] void refuse(const std::string& reason) const {
        throw Error(ErrorCode::Misuse, "the node " + inQuotes(instance_.node->name) + " " + reason);
    }

    Matrix toParentFrom(Space space) const {
        if (space == Space::Local) return localMatrixOf(*instance_.node);
        if (space == Space::Parent || instance_.parent == nullptr || isAbsolute(*instance_.node)) return {};
        return inverted(*instance_.parent->toWorld);
    }

    Vec3d position() const { return posed_ != nullptr ? posed_->position : rowOf(plain_->matrix, 3); }

    void setPosition(const Vec3d& position) const {
        if (posed_ != nullptr) {
            posed_->position = position;
        } else {
            plain_->matrix.rows[3] = {position.x, position.y, position.z, plain_->matrix.rows[3].w};
        }
    }

    void turn(const Quat& rotation) const {
        if (posed_ == nullptr) return applyAboutPosition(rotationMatrix(rotation));
        posed_->attitude = normalized(posed_->attitude * rotation);
    }

    void scaleOwnAxes(const Vec3d& factors) const {
        if (posed_ != nullptr) {
            posed_->scale = transformDirection(posed_->scale, scalingMatrix(factors));
        } else {
            plain_->matrix = scalingMatrix(factors) * plain_->matrix;
        }
    }

    /// `axes` leads to the parent's coordinates from those that the factors are given in.
    void scaleAlong(const Matrix& axes, const Vec3d& factors) const {
        const Matrix stretch = inverted(axes) * scalingMatrix(factors) * axes;
        if (posed_ == nullptr) return applyAboutPosition(stretch);
        const Matrix attitude = rotationMatrix(posed_->attitude);
        const auto [x, y, z, w] = (attitude * stretch * inverted(attitude)).rows;
        const double shear = lengthOf(Vec3d{x.y, y.z, z.x}) + lengthOf(Vec3d{x.z, y.x, z.y});
        if (shear > 1e-9 * lengthOf(factors))
            refuse("would be sheared, which a PositionAttitudeTransform cannot hold; scale it in local space");
        scaleOwnAxes({x.x, y.y, z.z});
    }

private:
    Matrix inverted(const Matrix& matrix) const {
        const std::optional<Matrix> inverse = inverseOf(matrix);
        if (!inverse) refuse("lies below a transform that flattens space, so it cannot be moved in the world's");
        return *inverse;
    }

    void applyAboutPosition(const Matrix& change) const {
        const Vec4d translation = plain_->matrix.rows[3];
        plain_->matrix = plain_->matrix * change;
        plain_->matrix.rows[3] = translation;
    }

    const Instance& instance_;
    MatrixTransform* plain_;
    PositionAttitudeTransform* posed_;
};

}  // namespace

void SceneManager::translate(Node& node, const Vec3d& offset, Space space) {
    const Movable movable(tree_.firstToChange(node), offset);
    movable.setPosition(movable.position() + transformDirection(offset, movable.toParentFrom(space)));
    tree_.moved(node, false);
}

void SceneManager::teleport(Node& node, const Vec3d& position, Space space) {
    const Movable movable(tree_.firstToChange(node), position);
    movable.setPosition(transformPoint(position, movable.toParentFrom(space)));
    tree_.moved(node, true);
}

void SceneManager::rotate(Node& node, const Quat& rotation, Space space) {
    const Movable movable(tree_.firstToChange(node), Vec3d{rotation.x, rotation.y, rotation.z} * rotation.w);
    if (rotation == Quat{0, 0, 0, 0}) movable.refuse("cannot be turned by a quaternion of length 0");
    movable.turn(turnCarriedBy(movable.toParentFrom(space), rotation));
    tree_.moved(node, false);
}

void SceneManager::scale(Node& node, const Vec3d& factors, Space space) {
    const Movable movable(tree_.firstToChange(node), factors);
    if (space == Space::Local) {
        movable.scaleOwnAxes(factors);
    } else {
        movable.scaleAlong(withoutTranslation(movable.toParentFrom(space)), factors);
    }
    tree_.moved(node, false);
}

void SceneManager::notifyMoved(const Node& node) {
    tree_.firstToChange(node);
    tree_.moved(node, false);
}

}  // namespace osgserial
