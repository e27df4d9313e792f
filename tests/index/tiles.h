#pragma once

// Flat square tiles of one colour, each in a folder of its own.

#include <osgserial/core/files.h>
#include <osgserial/osgserial.h>
#include <osgserial/scene/geometry.h>
#include <osgserial/scene/lod.h>
#include <osgserial/spatial/vectors.h>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test {

struct Square {
    Vec3d corner = {};
    float side = 10;
    Vec4f color = {1, 0, 0, 1};
    int pointsPerSide = 0;  ///< Above 0, it is a point cloud.
};

inline Ref<Node> nodeOf(const Square& square) {
    const int steps = square.pointsPerSide > 0 ? square.pointsPerSide - 1 : 1;
    std::vector<Vec3f> points;
    for (int y = 0; y <= steps; ++y) {
        for (int x = 0; x <= steps; ++x)
            points.push_back(inFloats(square.corner + vectorCast<Vec3d>(Vec3i{x, y, 0}) * square.side / steps));
    }
    const auto draw = make<DrawArrays>();
    draw->mode = square.pointsPerSide > 0 ? PrimitiveSet::Mode::Points : PrimitiveSet::Mode::TriangleStrip;
    draw->count = static_cast<std::int32_t>(points.size());
    const auto geometry = make<Geometry>();
    geometry->primitiveSets = {draw};
    geometry->vertexArray = make<Vec3Array>(std::move(points));
    geometry->colorArray = make<Vec4Array>(std::vector{square.color}, Array::Binding::Overall);
    const auto geode = make<Geode>();
    geode->drawables = {geometry};
    return geode;
}

/// As Data/NAME/NAME.osgb, or with `part` after the name.
inline void writeTile(const std::filesystem::path& survey, const std::string& name, const Ref<Node>& node,
                      const std::string& part = {}) {
    makeFolder(survey / "Data" / name);
    writeDocument(standardRegistry(), documentOf(node), survey / "Data" / name / (name + part + ".osgb"));
}

}  // namespace osgserial::test
