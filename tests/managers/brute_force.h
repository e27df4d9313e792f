#pragma once

// Answers to queries from looking at every triangle, with arithmetic that the managers do not use.

#include <osgserial/spatial/scene_manager.h>

#include <map>
#include <set>

namespace osgserial::test {

using NodePath = std::vector<Ref<Node>>;

/// For scenes of groups, transforms and Geometry.
class BruteForce {
public:
    BruteForce(const Ref<Node>& root, std::uint32_t mask);

    std::map<NodePath, double> distancesAlong(const Ray& ray) const;
    /// By bounds.
    std::set<NodePath> within(const Region& region) const;
    std::set<std::set<NodePath>> pairs(bool isExact) const;

    struct Solid {
        NodePath path;
        std::vector<Triangle> triangles;
        BoundingBoxd bounds;
    };

private:
    std::vector<Solid> solids_;
};

}  // namespace osgserial::test
