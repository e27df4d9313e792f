#include <osgserial/math/matrices.h>
#include <osgserial/math/quaternions.h>
#include <osgserial/spatial/vectors.h>

#include <numbers>

#include "support/catch.h"

namespace osgserial::test {
namespace {

constexpr double quarterTurn = std::numbers::pi / 2;
constexpr Vec3d xAxis{1, 0, 0}, yAxis{0, 1, 0}, zAxis{0, 0, 1};

bool isNear(const Vec3d& a, const Vec3d& b) { return lengthOf(a - b) < 1e-12; }

bool rotateAlike(const Quat& a, const Quat& b) {
    return isNear(rotate(xAxis, a), rotate(xAxis, b)) && isNear(rotate(yAxis, a), rotate(yAxis, b));
}

TEST_CASE("vectors of every size and type have arithmetic") {
    CHECK(Vec2f{1, 2} + Vec2f{3, 5} == Vec2f{4, 7});
    CHECK(Vec3s{1, 2, 3} - Vec3s{3, 2, 1} == Vec3s{-2, 0, 2});
    CHECK(-Vec4i{1, -2, 3, 4} == Vec4i{-1, 2, -3, -4});
    CHECK(2 * Vec4d{1, 2, 3, 4} / 4 == Vec4d{0.5, 1, 1.5, 2});
    CHECK(Vec4ub{200, 1, 2, 3} * 2 == Vec4ub{144, 2, 4, 6});
    CHECK(cross(Vec3b{1, 0, 0}, Vec3b{0, 2, 0}) == Vec3b{0, 0, 2});
    CHECK(vectorCast<Vec2i>(Vec4f{1.5F, -2.5F, 3, 4}) == Vec2i{1, -2});

    Vec2d point{1, 2};
    point += {3, 4};
    point *= 3;
    point -= {2, 3};
    point /= 5;
    CHECK(point == Vec2d{2, 3});
}

TEST_CASE("lengths count every component and do not overflow for integers") {
    CHECK(dot(Vec4f{1, 2, 3, 4}, Vec4f{4, 3, 2, 1}) == 20);
    CHECK(lengthOf(Vec2i{300'000, 400'000}) == 500'000);
    CHECK(normalized(Vec4d{0, 0, 0, -8}) == Vec4d{0, 0, 0, -1});
    CHECK(normalized(Vec2f()) == Vec2f());
    CHECK(lerp(Vec2f{0, 8}, Vec2f{4, 0}, 0.25F) == Vec2f{1, 6});
    CHECK(isFinite(Vec4f{1, 2, 3, 4}));
    CHECK_FALSE(isFinite(Vec4f{1, 2, 3, std::nanf("")}));
}

TEST_CASE("a rotation is counter-clockwise and a product applies its left side first") {
    const Quat aboutZ = rotationAbout({0, 0, 5}, quarterTurn), aboutX = rotationAbout(xAxis, quarterTurn);
    CHECK(isNear(rotate(xAxis, aboutZ), yAxis));
    CHECK(isNear(rotate(xAxis, aboutZ * aboutX), zAxis));
    CHECK(isNear(transformPoint(xAxis, rotationMatrix(aboutZ) * rotationMatrix(aboutX)), zAxis));
    CHECK(rotateAlike(aboutZ * conjugate(aboutZ), {}));
    CHECK(rotationAbout({}, 1) == Quat());
    CHECK(normalized(Quat{0, 0, 0, 0}) == Quat());
}

TEST_CASE("a rotation comes back from its matrix and from its axis and angle") {
    const Vec3d axis = normalized(GENERATE(Vec3d{1, 0, 0}, Vec3d{0, -1, 0}, Vec3d{0, 0, 1}, Vec3d{1, -2, 3}));
    const double radians = GENERATE(0.0, 1e-9, 1.0, std::numbers::pi, 5.0);
    const Quat rotation = rotationAbout(axis, radians);
    CHECK(rotateAlike(rotationOf(rotationMatrix(rotation)), rotation));

    const AxisAngle found = axisAngleOf(rotation);
    CHECK(rotateAlike(rotationAbout(found.axis, found.radians), rotation));
    CHECK(std::abs(found.radians - std::min(radians, 4 * quarterTurn - radians)) < 1e-12);
}

TEST_CASE("there is a rotation between any two directions") {
    const Vec3d from = GENERATE(Vec3d{2, 0, 0}, Vec3d{0, 0, 1e-12}, Vec3d{1, -2, 3});
    for (const Vec3d& to : {from, -from, Vec3d{4, 5, 6}})
        CHECK(isNear(rotate(normalized(from), rotationBetween(from, to)), normalized(to)));
    CHECK(rotationBetween(from, {}) == Quat());
}

TEST_CASE("slerp turns evenly and the shorter way") {
    const Quat from = rotationAbout(zAxis, 0.2);
    CHECK(rotateAlike(slerp(from, rotationAbout(zAxis, 2.2), 0.25), rotationAbout(zAxis, 0.7)));
    CHECK(rotateAlike(slerp(from, rotationAbout(zAxis, 4 * quarterTurn - 0.6), 0.5), rotationAbout(zAxis, -0.2)));
    CHECK(rotateAlike(slerp(from, from, 0.3), from));
}

}  // namespace
}  // namespace osgserial::test
