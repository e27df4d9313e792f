// Objects, plain nodes, transforms, cameras, their callbacks, and the nodes that place state.

#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/behaviour.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/fragment_state.h>
#include <osgserial/scene/implied_state.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/occlusion.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/sim/records.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/scene/transform.h>
#include <osgserial/scene/user_data.h>
#include <osgserial/scene/volume/property.h>

#include "layouts.h"

namespace osgserial::ive {
namespace {

DefaultUserDataContainer& containerOf(Object& object) {
    if (!object.userDataContainer) object.userDataContainer = make<DefaultUserDataContainer>();
    return static_cast<DefaultUserDataContainer&>(*object.userDataContainer);
}

Ref<Object> readUserData(Reader& in) {
    const auto shared = [&](Kind kind) {
        Ref<Object> data = in.shared(kind, true);
        if (!data) in.lose("user data that leads back to its holder");
        return data;
    };
    switch (in.get<std::int32_t>()) {
        case 0x2: return shared(Kind::Node);
        case 0x5: return shared(Kind::StateSet);
        case 0x100: return shared(Kind::Attribute);
        case 0x1000: return shared(Kind::Drawable);
        case 0x10000B: return in.unshared<sim::ShapeAttributeList>();
        default: return nullptr;  // It was of a class that the format lacks.
    }
}

constexpr auto objectFields = [](Reader& in, Object& object) {
    constexpr DataVariance variances[] = {DataVariance::Static, DataVariance::Dynamic, DataVariance::Unspecified};
    in(since(12, object.name));
    if (const auto number = in.get<std::uint8_t>(); number < std::size(variances))
        object.dataVariance = variances[number];
    if (in.version() < 31 || !in.get<bool>()) return;
    if (Ref<Object> data = readUserData(in)) containerOf(object).userData = std::move(data);
};

constexpr auto nodeFields = [](Reader& in, Node& node) {
    std::vector<std::string> descriptions;
    in(before(12, node.name), node.cullingActive, descriptions, opt(node.stateSet),
       opt(unshared<AnimationPathCallback>(node.updateCallback)),
       since(6, opt(unshared<ClusterCullingCallback>(node.cullCallback))),
       since(39, opt(unshared<volume::PropertyAdjustmentCallback>(node.eventCallback))),
       since(10, opt(single(node.initialBound))), node.nodeMask);
    if (!descriptions.empty()) containerOf(node).descriptions = std::move(descriptions);
};

/// The file has the parts of every kind, whichever is in use.
void readAttachment(Reader& in, Camera::Attachment& attachment) {
    using Target = Camera::Attachment::Kind;
    Camera::Attachment all;
    auto component = in.get<std::uint32_t>();
    if (in.version() < 36 && component >= 2) ++component;  // PackedDepthStencil came between.
    in(all.internalFormat, opt(all.image), opt(all.texture), all.level, all.face, all.mipmapGeneration);
    if (all.texture) {
        attachment = {.kind = Target::Texture,
                      .image = nullptr,
                      .texture = all.texture,
                      .level = all.level,
                      .face = all.face,
                      .mipmapGeneration = all.mipmapGeneration};
    } else if (all.image) {
        attachment = {.kind = Target::Image, .image = all.image, .texture = nullptr};
    } else if (all.internalFormat != GlEnum::Zero) {
        attachment.kind = Target::Format;
        attachment.internalFormat = all.internalFormat;
    }
    all.kind = attachment.kind;
    if (all != attachment) in.lose("second targets and unused settings of camera attachments");
    attachment.component = static_cast<Camera::BufferComponent>(component);
}

constexpr auto cameraFields = [](Reader& in, Camera& camera) {
    using Target = Camera::RenderTarget;
    Target fallback{};
    in(camera.clearColor, camera.clearMask, opt(camera.colorMask), opt(camera.viewport), camera.transformOrder,
       camera.projectionMatrix, camera.viewMatrix, camera.renderOrder.stage, camera.renderTarget, fallback,
       camera.drawBuffer, camera.readBuffer,
       list(camera.attachments, [&](Camera::Attachment& attachment) { readAttachment(in, attachment); }));
    // The usual fallback is the next simpler target.
    const bool isUsual =
        fallback <= camera.renderTarget || static_cast<int>(fallback) - 1 == static_cast<int>(camera.renderTarget);
    if (!isUsual) in.lose("fallback render targets", camera.name);
    using Bits = Camera::InheritanceBits;
    camera.inheritanceMask &= ~(Bits::clearColor | Bits::clearMask | Bits::drawBuffer | Bits::readBuffer);
};

constexpr auto clipNodeFields = [](Reader& in, ClipNode& node) {
    in(since(37, node.referenceFrame),
       list(node.clipPlanes, [&](Ref<ClipPlane>& plane) { plane = in.unshared<ClipPlane>(); }));
    const std::size_t planes = node.clipPlanes.size();
    in.claim(planes * (planes + (node.stateSet ? node.stateSet->modes.size() : 0)));
    switchOnPlanes(node);
};

constexpr auto occluderFields = [](Reader& in, ConvexPlanarOccluder& occluder) {
    const auto polygon = [&](std::vector<Vec3d>& corners) {
        in.expectTag(0x20, "a polygon");
        in(single(corners));
    };
    polygon(occluder.outline);
    in(list(occluder.holes, polygon));
};

}  // namespace

Family nodeRecords() {
    static constexpr Record records[] = {
        baseRecord<Object, void>(0x1, "osg::Object").with(objectFields),
        record<Node>(0x2, "osg::Node").with(nodeFields),
        record<Group, Node>(0x3, "osg::Group").with([](Reader& in, Group& group) { in(group.children); }),
        record<Geode, Node>(0x6, "osg::Geode").with([](Reader& in, Geode& geode) { in(geode.drawables); }),
        record<Billboard, Geode>(0x10, "osg::Billboard").with([](Reader& in, Billboard& node) {
            in(node.mode, node.axis, node.normal, single(node.positions));
        }),
        record<Transform, Group>(0x13, "osg::Transform").with([](Reader& in, Transform& node) {
            in(node.referenceFrame);
        }),
        record<MatrixTransform, Group>(0x4, "osg::MatrixTransform").with([](Reader& in, MatrixTransform& node) {
            in(node.matrix);
        }),
        record<PositionAttitudeTransform, Transform>(0x14, "osg::PositionAttitudeTransform")
            .with([](Reader& in, PositionAttitudeTransform& node) {
                in(single(node.position), single(node.attitude), during(2, Guess::ScaleOfTransform, single(node.scale)),
                   single(node.pivotPoint));
            }),
        record<AutoTransform, Transform>(0x30, "osg::AutoTransform").with([](Reader& in, AutoTransform& node) {
            in(single(node.position), single(node.pivotPoint), node.autoUpdateEyeMovementTolerance, node.autoRotateMode,
               node.autoScaleToScreen,
               since(25, single(node.minimumScale), single(node.maximumScale), node.autoScaleTransitionWidthRatio),
               single(node.rotation), single(node.scale));
        }),
        record<CameraView, Transform>(0x29, "osg::CameraView").with([](Reader& in, CameraView& view) {
            in(single(view.position), single(view.attitude), view.fieldOfView, view.fieldOfViewMode, view.focalLength);
        }),
        record<Camera, Transform>(0x28, "osg::Camera").with(cameraFields),
        record<CoordinateSystemNode, Group>(0x23, "osg::CoordinateSystemNode")
            .with([](Reader& in, CoordinateSystemNode& node) {
                in(during(2, Guess::FormatOfCoordinateSystem, node.format), node.coordinateSystem,
                   opt(node.ellipsoidModel));
            }),
        record<EllipsoidModel>(0x24, "osg::EllipsoidModel").with([](Reader& in, EllipsoidModel& model) {
            in(model.radiusEquator, model.radiusPolar);
        }),
        record<LightSource, Group>(0x8, "osg::LightSource").with([](Reader& in, LightSource& node) {
            in(opt(unshared<Light>(node.light)), node.referenceFrame);
        }),
        record<TexGenNode, Group>(0x25, "osg::TexGenNode").with([](Reader& in, TexGenNode& node) {
            in(node.textureUnit, opt(unshared<TexGen>(node.texGen)));
        }),
        record<ClipNode, Group>(0x26, "osg::ClipNode").with(clipNodeFields),
        record<OccluderNode, Group>(0x17, "osg::OccluderNode").with([](Reader& in, OccluderNode& node) {
            in(opt(node.occluder));
        }),
        record<ConvexPlanarOccluder>(0x19, "osg::ConvexPlanarOccluder").with(occluderFields),
        record<OcclusionQueryNode, Group>(0x31, "osg::OcclusionQueryNode")
            .with([](Reader& in, OcclusionQueryNode& node) {
                in(node.queriesEnabled, node.visibilityThreshold, node.queryFrameCount, node.debugDisplay);
            }),
        record<AnimationPath>(0x15, "osg::AnimationPath").with([](Reader& in, AnimationPath& path) {
            in(path.loopMode, single(path.controlPoints));
        }),
        record<AnimationPathCallback>(0x51, "osg::AnimationPathCallback")
            .with([](Reader& in, AnimationPathCallback& callback) {
                in(during(2, Guess::PivotOfPath, single(callback.pivotPoint)), callback.timeOffset,
                   callback.timeMultiplier,
                   skipped<Vec2d>);  // When it began and paused.
                if (in.get<std::int32_t>() != 0) in(callback.animationPath);
            }),
        record<ClusterCullingCallback>(0x52, "osg::ClusterCullingCallback")
            .with([](Reader& in, ClusterCullingCallback& callback) {
                in(callback.controlPoint, callback.normal, callback.radius, callback.deviation);
            }),
    };
    return records;
}

}  // namespace osgserial::ive
