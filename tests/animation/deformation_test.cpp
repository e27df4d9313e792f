#include <osgserial/spatial/visitor.h>

#include <numbers>

#include "animated_scenes.h"
#include "support/system.h"

namespace osgserial::test {
namespace {

std::vector<Vec3f> pointsIn(const Ref<Array>& array) { return as<Vec3Array>(array)->elements; }

Ref<const Geometry> posedMesh(const Ref<Node>& scene, const Node& mesh, double time, const ClipChoices& clips = {}) {
    Ref<const Geometry> posed = Animator(NodeGraph(scene)).poseOf(mesh, time, clips).geometry;
    REQUIRE(posed);
    return posed;
}

/// One vertex at (1, 0, 0), and a target named "smile" at (1, 4, 0).
Ref<animation::MorphGeometry> morphingPoint() {
    auto morph = make<animation::MorphGeometry>();
    morph->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{1, 0, 0}});
    morph->targets = {{unlitMesh(PrimitiveSet::Mode::Points, {{1, 4, 0}}), 0.25F}, {nullptr}};
    const auto updater = make<animation::UpdateMorph>();
    updater->targetNames = {"smile"};
    morph->updateCallback = updater;
    return morph;
}

Ref<animation::Animation> kneeBend() { return clipOf("bend", {{"roll", "knee", ramp(0.0, std::numbers::pi / 2)}}); }

}  // namespace

TEST_CASE("a skin follows its bones by their weights") {
    const auto rig = make<animation::RigGeometry>();
    rig->sourceGeometry = unlitMesh(PrimitiveSet::Mode::Points, {{2, 0, 0}, {2, 0, 0}, {2, 0, 0}});
    rig->sourceGeometry->normalArray = make<Vec3Array>(std::vector<Vec3f>(3, {1, 0, 0}));
    rig->influences = {{"knee", {{0, 1}, {1, 3}, {99, 1}}}, {"hip", {{1, 3}}}, {"missing", {{0, 5}, {2, 1}}}};
    const Ref<const Geometry> bent = posedMesh(managed({kneeBend()}, {legWith(rig)}), *rig, 1);
    const std::vector<Vec3f> points = pointsIn(bent->vertexArray);
    CHECK(isNear(inDoubles(points[0]), {1, 1, 0}));
    CHECK(isNear(inDoubles(points[1]), {1.5, 0.5, 0}));
    CHECK(points[2] == Vec3f{2, 0, 0});
    CHECK(isNear(inDoubles(pointsIn(bent->normalArray)[0]), {0, 1, 0}));
    CHECK(pointsIn(rig->sourceGeometry->vertexArray)[0] == Vec3f{2, 0, 0});
}

TEST_CASE("a skin is morphed first and moved in the space of its skeleton") {
    const auto rig = make<animation::RigGeometry>();
    rig->sourceGeometry = morphingPoint();
    rig->influences = {{"knee", {{0, 1}}}};
    const Ref<Group> scene = managed({kneeBend()}, {legWith(movedBy(Matrix::translation({1, 0, 0}), rig))});
    CHECK(isNear(inDoubles(pointsIn(posedMesh(scene, *rig, 1)->vertexArray)[0]), {-1, 1, 0}));
}

TEST_CASE("a morph blends its targets by the saved weights or by those of a clip") {
    const Ref<animation::MorphGeometry> morph = morphingPoint();
    const Ref<Group> scene = managed({clipOf("grin", {{"0", "smile", ramp(0.0F, 1.0F)}})}, {morph});
    CHECK(pointsIn(posedMesh(morph, *morph, 0)->vertexArray)[0] == Vec3f{1, 1, 0});
    CHECK(pointsIn(posedMesh(scene, *morph, 0)->vertexArray)[0] == Vec3f{1, 0, 0});
    CHECK(pointsIn(posedMesh(scene, *morph, 0.5)->vertexArray)[0] == Vec3f{1, 2, 0});
    morph->method = animation::MorphGeometry::Method::Relative;
    CHECK(pointsIn(posedMesh(scene, *morph, 0.5)->vertexArray)[0] == Vec3f{1.5, 2, 0});
}

TEST_CASE("a scene that asks for endless morphing is refused") {
    const Ref<animation::MorphGeometry> morph = morphingPoint();
    morph->vertexArray = make<Vec3Array>(std::vector<Vec3f>(20'000));
    morph->targets.resize(20'000, morph->targets.front());
    CHECK(errorOf([&] { const Animator animator{NodeGraph(morph)}; }).code() == ErrorCode::LimitExceeded);
}

TEST_CASE("real skins and morphs are where OpenSceneGraph puts them", "[corpus]") {
    // The mean distance from each coordinate plane of the vertices of the last mesh, as OpenSceneGraph 3.6.5 has it.
    const auto spreadOf = [](const std::string& file, double time, const std::vector<ClipChoice>& clips) {
        const Ref<Node> scene = as<Node>(readDocument(standardRegistry(), corpusFolder() / file).root);
        const Geometry* last = nullptr;
        forEachNode<Geometry>(scene, [&](Geometry& mesh) { last = typeid(mesh) != typeid(Geometry) ? &mesh : last; });
        const std::vector<Vec3f> points = pointsIn(posedMesh(scene, *last, time, clips)->vertexArray);
        Vec3d sum;
        for (const Vec3f& point : points) sum = sum + Vec3d{std::abs(point.x), std::abs(point.y), std::abs(point.z)};
        return sum * (1 / static_cast<double>(points.size()));
    };
    const std::string data = "public/openscenegraph-OpenSceneGraph-Data/";
    const std::vector<ClipChoice> scratching{{"Idle_Head_Scratch.02", 1}, {"Idle_Nose_Scratch.02", 3}};
    CHECK(isNear(spreadOf(data + "nathan.osg", 0, {}), {0.04361, 0.06395, 0.11210}, 1e-4));
    CHECK(isNear(spreadOf(data + "nathan.osg", 1.3, scratching), {0.04474, 0.06356, 0.11223}, 1e-4));
    CHECK(isNear(spreadOf(data + "robot.osg", 0.7, {{"Idle"}}), {0.38484, 0.15142, 1.15213}, 1e-4));
    CHECK(isNear(spreadOf("examples/animationmorph.osgb", 1.25, {{"Morph"}}), {0.50237, 0.50172, 0.50308}, 1e-4));
}

}  // namespace osgserial::test
