#include <osgserial/math/boxes.h>
#include <osgserial/math/matrices.h>
#include <osgserial/math/point_map.h>
#include <osgserial/spatial/vectors.h>

#include <algorithm>
#include <array>
#include <vector>

namespace osgserial {

AffineFit affineWithin(const BoundingBoxd& box, const PointMap& move) {
    const std::array<Vec3d, 8> corners = cornersOf(isEmpty(box) ? BoundingBoxd{{}, {}} : box);
    const Vec3d middle = lerp(corners.front(), corners.back(), 0.5);
    // A short step would magnify the map's own rounding.
    const double step = std::max(lengthOf(corners.back() - middle), 10.0);

    std::vector<Vec3d> images;
    for (const Vec3d& along : {Vec3d{step, 0, 0}, Vec3d{0, step, 0}, Vec3d{0, 0, step}})
        images.insert(images.end(), {middle - along, middle + along});
    images.push_back(middle);
    const std::size_t firstCorner = images.size();
    images.insert(images.end(), corners.begin(), corners.end());
    move(images);

    Matrix slope;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const Vec3d row = (images[2 * axis + 1] - images[2 * axis]) / (2 * step);
        slope.rows[axis] = {row.x, row.y, row.z, 0};
    }
    AffineFit fit{Matrix::translation(-middle) * slope * Matrix::translation(images[firstCorner - 1])};
    for (std::size_t i = 0; i < corners.size(); ++i)
        fit.error = std::max(fit.error, lengthOf(transformPoint(corners[i], fit.matrix) - images[firstCorner + i]));
    return fit;
}

}  // namespace osgserial
