#include "transform_text.h"

#include <osgserial/core/text.h>
#include <osgserial/math/quaternions.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>

#include <numbers>
#include <vector>

#include "common/number_list.h"

namespace osgserial::cli {
namespace {

/// Quarter turns come out exact.
Matrix exactMatrixOf(const Quat& rotation) {
    Matrix matrix = rotationMatrix(rotation);
    for (Vec4d& row : matrix.rows) {
        for (double* entry : {&row.x, &row.y, &row.z}) {
            if (std::abs(*entry - std::round(*entry)) < 1e-15) *entry = std::round(*entry) + 0.0;
        }
    }
    return matrix;
}

Matrix rotationByDegrees(const Vec3d& axis, double degrees) {
    return exactMatrixOf(rotationAbout(axis, std::fmod(degrees, 360) / 180 * std::numbers::pi));
}

}  // namespace

Vec3d parseVector(const std::string& option, const std::string& text) {
    const NumberList list(text);
    if (list.shape != "n,n,n") refuseValue(option, text, "X,Y,Z, such as 0,0,-1.5");
    return list.vectorAt(0);
}

Matrix parseScale(const std::string& option, const std::string& text) {
    const NumberList list(text);
    Vec3d factors;
    if (list.shape == "n") factors = Vec3d{1, 1, 1} * list.numbers[0];
    if (list.shape == "n,n,n") factors = list.vectorAt(0);
    if (!std::isnormal(factors.x * factors.y * factors.z))
        refuseValue(option, text, "a factor, or X,Y,Z, and none of them 0");
    return scalingMatrix(factors);
}

Matrix parseRotation(const std::string& option, const std::string& text) {
    const NumberList list(text);
    if (list.shape == "n,n,n,n" && list.hasDirectionAt(1)) return rotationByDegrees(list.vectorAt(1), list.numbers[0]);
    if (list.shape != "n,n,n")
        refuseValue(option, text, "degrees about each axis as X,Y,Z, or about any axis as DEGREES,X,Y,Z");
    const Vec3d degrees = list.vectorAt(0);
    return rotationByDegrees({1, 0, 0}, degrees.x) * rotationByDegrees({0, 1, 0}, degrees.y) *
           rotationByDegrees({0, 0, 1}, degrees.z);
}

Matrix parseOrientation(const std::string& option, const std::string& text) {
    const NumberList list(text);
    if (list.shape == "n-n,n,n" && list.hasDirectionAt(1)) return rotationByDegrees(list.vectorAt(1), list.numbers[0]);
    if (list.shape != "n,n,n-n,n,n" || !list.hasDirectionAt(0) || !list.hasDirectionAt(3))
        refuseValue(option, text, "two up directions such as 0,1,0-0,0,1, or degrees and an axis such as -90-1,0,0");
    return exactMatrixOf(rotationBetween(list.vectorAt(0), list.vectorAt(3)));
}

double parseRatio(const std::string& option, const std::string& text) {
    const NumberList list(text);
    if (list.shape != "n" || list.numbers[0] <= 0 || list.numbers[0] > 1)
        refuseValue(option, text, "the share of triangles to keep, above 0 and at most 1, such as 0.25");
    return list.numbers[0];
}

}  // namespace osgserial::cli
