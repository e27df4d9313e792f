#include "bind_pose.h"

#include <osgserial/math/matrices.h>
#include <osgserial/spatial/vectors.h>

namespace osgserial::exchange {

// Normals and tangents go through the matrix itself, as they would have as part of a joint's.
void applyBindShape(ModelMesh& mesh, const Matrix& matrix) {
    const auto turned = [&](const Vec3f& direction) { return transformDirection(inDoubles(direction), matrix); };
    for (Vec3f& position : mesh.positions) position = inFloats(transformPoint(inDoubles(position), matrix));
    for (MorphTarget& target : mesh.morphTargets) {
        for (Vec3f& offset : target.positions) offset = inFloats(turned(offset));
        for (std::size_t i = 0; i < std::min(target.normals.size(), mesh.normals.size()); ++i) {
            const double length = lengthOf(turned(mesh.normals[i]));
            if (length > 0) target.normals[i] = inFloats(turned(target.normals[i]) / length);
        }
    }
    for (Vec3f& normal : mesh.normals) normal = unitNormal(turned(normal));
    for (CustomAttribute& attribute : mesh.customAttributes) {
        const auto tangents = as<Vec4Array>(attribute.values);
        if (attribute.name != "TANGENT" || !tangents) continue;
        attribute.values = make<Vec4Array>(mapped(tangents->elements, [&](const Vec4f& each) {
            const Vec3f along = unitNormal(turned({each.x, each.y, each.z}));
            return Vec4f{along.x, along.y, along.z, each.w};
        }));
    }
}

bool areSameBind(const Matrix& a, const Matrix& b) {
    const double scale = largestScaleOf(a);
    for (std::size_t i = 0; i < a.rows.size(); ++i) {
        if (!(lengthOf(a.rows[i] - b.rows[i]) <= 1e-5 * std::max(scale, lengthOf(a.rows[i])))) return false;
    }
    return true;
}

}  // namespace osgserial::exchange
