// Skeletons, skinned meshes and morphing meshes.

#include <osgserial/core/registry.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/wrappers/layouts.h>
#include "old_style.h"

#include "blank_objects.h"
#include "osgAnimation/families.h"

namespace osgserial::animation {
namespace {

/// Unlike other drawables, MorphGeometry has no version range on its osg::Node link, which came at version 154.
constexpr LayoutVariant withoutNodeLink{
    .name = "morph-geometry-without-node", .possible = {.last = 154}, .usual = {.last = 153}};

/// MorphGeometry gained VertexData and NormalData in development builds of version 150.
constexpr LayoutVariant withoutSourceArrays{
    .name = "morph-geometry-without-source-arrays", .possible = {.last = 150}, .usual = {.last = 149}};

constexpr auto influenceList = [](auto& io, auto& influences) {
    io.list(influences, [&](auto& influence) {
        io.items("VertexInfluence", influence.boneName);
        io.list(influence.weights, [&](auto& entry) { io.line(entry.vertex, entry.weight); });
    });
};

constexpr auto targetList = [](auto& io, auto& targets) {
    io.list(targets, [&](auto& target) {
        io.line("MorphTarget", target.weight);
        io.line(target.geometry);
    });
};

constexpr auto sourceArray = [](auto& io, auto& array) {
    io.block([&] {
        oldStyleArray(io, array);
        io.line();
    });
};

// Software is what a mesh without a transform gets.
bool hasOwnRigTransform(const RigGeometry& rig) { return !isBlank<RigTransformSoftware>(rig.rigTransform.get()); }
bool hasOwnMorphTransform(const MorphGeometry& morph) {
    return !isBlank<MorphTransformSoftware>(morph.morphTransform.get());
}

/// A morph without source arrays starts from its own.
bool differsFrom(const Ref<Array>& source, const Ref<Array>& shown) {
    const auto left = as<Vec3Array>(source), right = as<Vec3Array>(shown);
    return source && !(left && right && left->elements == right->elements);
}
bool hasOwnSourceVertices(const MorphGeometry& morph) { return differsFrom(morph.sourceVertices, morph.vertexArray); }
bool hasOwnSourceNormals(const MorphGeometry& morph) { return differsFrom(morph.sourceNormals, morph.normalArray); }

constexpr auto morphMethods = [] {
    using enum MorphGeometry::Method;
    return names<MorphGeometry::Method>({{"NORMALIZED", Normalized}, {"RELATIVE", Relative}});
}();

OSGSERIAL_WRAPPER(skeletonWrapper, Skeleton, "osgAnimation::Skeleton",
    "osg::Object osg::Node osg::Group osg::Transform osg::MatrixTransform osgAnimation::Skeleton");

OSGSERIAL_WRAPPER(boneWrapper, Bone, "osgAnimation::Bone",
    "osg::Object osg::Node osg::Group osg::Transform osg::MatrixTransform osgAnimation::Bone",
    OSGSERIAL_MATRIX(InvBindMatrixInSkeletonSpace, inverseBindMatrix),
    OSGSERIAL_MATRIX(MatrixInSkeletonSpace, matrixInSkeletonSpace));

OSGSERIAL_WRAPPER(rigTransformWrapper, RigTransform, "osgAnimation::RigTransform",
    "osg::Object osgAnimation::RigTransform");

OSGSERIAL_WRAPPER(rigSoftwareWrapper, RigTransformSoftware, "osgAnimation::RigTransformSoftware",
    "osg::Object osgAnimation::RigTransform osgAnimation::RigTransformSoftware");

OSGSERIAL_WRAPPER(rigHardwareWrapper, RigTransformHardware, "osgAnimation::RigTransformHardware",
    "osg::Object osgAnimation::RigTransform osgAnimation::RigTransformHardware",
    OSGSERIAL_OBJECT(Shader, shader).since(152),
    OSGSERIAL_UINT(FirstVertexAttributeTarget, firstVertexAttribute).since(152));

OSGSERIAL_WRAPPER(rigBoundsWrapper, RigComputeBoundingBoxCallback, "osgAnimation::RigComputeBoundingBoxCallback",
    "osg::Object osg::ComputeBoundingBoxCallback osgAnimation::RigComputeBoundingBoxCallback");

OSGSERIAL_WRAPPER(rigGeometryWrapper, RigGeometry, "osgAnimation::RigGeometry",
    "osg::Object osg::Node(154+) osg::Drawable osg::Geometry osgAnimation::RigGeometry",
    OSGSERIAL_USER(InfluenceMap, influences, influenceList),
    OSGSERIAL_OBJECT(SourceGeometry, sourceGeometry),
    OSGSERIAL_OBJECT(RigTransformImplementation, rigTransform).since(145).lostIf<hasOwnRigTransform>());

OSGSERIAL_WRAPPER(morphTransformWrapper, MorphTransform, "osgAnimation::MorphTransform",
    "osg::Object osgAnimation::MorphTransform");

OSGSERIAL_WRAPPER(morphSoftwareWrapper, MorphTransformSoftware, "osgAnimation::MorphTransformSoftware",
    "osg::Object osgAnimation::MorphTransform osgAnimation::MorphTransformSoftware");

OSGSERIAL_WRAPPER(morphHardwareWrapper, MorphTransformHardware, "osgAnimation::MorphTransformHardware",
    "osg::Object osgAnimation::MorphTransform osgAnimation::MorphTransformHardware",
    OSGSERIAL_OBJECT(Shader, shader).since(152),
    OSGSERIAL_UINT(ReservedTextureUnit, reservedTextureUnit).since(152));

OSGSERIAL_WRAPPER(morphGeometryTable, MorphGeometry, "osgAnimation::MorphGeometry",
    "osg::Object osg::Node osg::Drawable osg::Geometry osgAnimation::MorphGeometry",
    OSGSERIAL_ENUM(Method, method, morphMethods),
    OSGSERIAL_USER(MorphTargets, targets, targetList),
    OSGSERIAL_BOOL(MorphNormals, morphNormals),
    OSGSERIAL_USER(VertexData, sourceVertices, sourceArray).notIn(withoutSourceArrays).lostIf<hasOwnSourceVertices>(),
    OSGSERIAL_USER(NormalData, sourceNormals, sourceArray).notIn(withoutSourceArrays).lostIf<hasOwnSourceNormals>(),
    OSGSERIAL_OBJECT(MorphTransformImplementation, morphTransform).since(147).lostIf<hasOwnMorphTransform>());

constexpr ObjectWrapper morphGeometryWrapper = morphGeometryTable.withoutLinkIn(withoutNodeLink, "osg::Node");

}  // namespace

void addDeformationWrappers(Registry& registry) {
    registry.add({skeletonWrapper, boneWrapper, rigTransformWrapper, rigSoftwareWrapper, rigHardwareWrapper,
                  rigBoundsWrapper, rigGeometryWrapper, morphTransformWrapper, morphSoftwareWrapper,
                  morphHardwareWrapper, morphGeometryWrapper});
}

}  // namespace osgserial::animation
