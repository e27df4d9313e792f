// Objects, plain nodes, their callbacks, and the nodes that place state.

#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/behaviour.h>
#include <osgserial/scene/camera.h>
#include <osgserial/scene/implied_state.h>
#include <osgserial/scene/lighting.h>
#include <osgserial/scene/occlusion.h>
#include <osgserial/scene/positioned_state.h>
#include <osgserial/scene/raster_state.h>
#include <osgserial/scene/texture_state.h>
#include <osgserial/scene/user_data.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

constexpr auto dataVariances = sequence(DataVariance::Dynamic, "DYNAMIC", "STATIC", "UNSPECIFIED");

DefaultUserDataContainer* userDataOf(Object& object) {
    return dynamic_cast<DefaultUserDataContainer*>(object.userDataContainer.get());
}

DefaultUserDataContainer& addUserData(Object& object) {
    if (userDataOf(object) == nullptr) object.userDataContainer = make<DefaultUserDataContainer>();
    return *userDataOf(object);
}

void identityFields(Fields& io, Object& object) {
    io.fieldIf(object.dataVariance != DataVariance::Unspecified, "DataVariance",
               named(object.dataVariance, dataVariances));
    io.holds(object.dataVariance);
    io.fieldIf(!object.name.empty(), "name", object.name);

    const DefaultUserDataContainer* container = userDataOf(object);
    Ref<Object> data = container != nullptr ? container->userData : nullptr;
    if (io.wants(data != nullptr) && io.block("UserData", {}, [&] { io.object(data); }) && io.isReading() && data)
        addUserData(object).userData = data;
    if (container == nullptr) return;
    io.holds(object.userDataContainer);
    io.lose("user values", container->userObjects.size());
}

void descriptionFields(Fields& io, Node& node) {
    std::vector<std::string> texts;
    if (!io.isReading() && userDataOf(node) != nullptr) texts = userDataOf(node)->descriptions;
    io.lose("empty descriptions", std::erase(texts, ""));
    if (io.wants(!texts.empty())) {
        io.block("description", {},
                 [&] { io.each(texts, [&](std::string& text) { return io.field({}, wordOrQuoted(text)); }); });
    }
    if (!io.isReading()) return;
    io.each(texts, [&](std::string& text) { return io.field("description", text); });
    for (std::string& text : texts) {
        if (!text.empty()) addUserData(node).descriptions.push_back(std::move(text));
    }
}

/// Each callback after the first is nested in the last one.
void callbackChain(Fields& io, std::string_view key, Ref<Callback>& chain) {
    const auto callbacks = [&] {
        Ref<Callback> next = chain;
        if (!io.object(next) || !io.isReading()) return;
        Ref<Callback>* end = &chain;
        const Callback* last = nullptr;
        for (; *end; end = &(*end)->nestedCallback) {
            io.claim(sizeof(Callback));
            last = end->get();
        }
        if (last == nullptr || !io.leadsTo(next, *last)) *end = next;
    };
    io.holds(chain);
    if (io.wants(chain != nullptr)) io.block(key, {}, callbacks);
}

void animationPathFields(Fields& io, AnimationPath& path) {
    objectFields(io, path);
    io.field("LoopMode", named(path.loopMode, sequence(AnimationPath::LoopMode::Swing, "SWING", "LOOP", "NO_LOOPING")));
    static_assert(sizeof(AnimationPath::ControlPoint) == 11 * sizeof(double));
    io.numbers("ControlPoints", {}, {path.controlPoints, NumberType::Double});
}

void pathCallbackFields(Fields& io, AnimationPathCallback& callback) {
    objectFields(io, callback);
    io.field("pivotPoint", single(callback.pivotPoint));
    io.field("timeOffset", callback.timeOffset);
    io.field("timeMultiplier", callback.timeMultiplier);
    io.object(callback.animationPath);
}

void clusterCullingFields(Fields& io, ClusterCullingCallback& callback) {
    objectFields(io, callback);
    io.field("controlPoint", callback.controlPoint);
    io.field("normal", callback.normal);
    io.field("radius", callback.radius);
    io.field("deviation", callback.deviation);
}

void clearNodeFields(Fields& io, ClearNode& node) {
    nodeFields(io, node);
    io.field("requiresClear", node.requiresClear);
    io.field("clearColor", node.clearColor);
    io.field("clearMask", node.clearMask);
}

void lightSourceFields(Fields& io, LightSource& node) {
    nodeFields(io, node);
    io.field("referenceFrame", named(node.referenceFrame, relativeOrAbsolute));
    io.object(node.light);
}

void clipNodeFields(Fields& io, ClipNode& node) {
    nodeFields(io, node);
    io.field("referenceFrame", named(node.referenceFrame, relativeOrAbsolute));
    io.objects(node.clipPlanes);
    if (!io.isEnding()) return;
    const std::size_t planes = node.clipPlanes.size();
    io.claim(planes * (planes + (node.stateSet ? node.stateSet->modes.size() : 0)));  // For the time that it takes.
    switchOnPlanes(node);
}

void texGenNodeFields(Fields& io, TexGenNode& node) {
    nodeFields(io, node);
    io.field("TextureUnit", node.textureUnit);
    io.object(node.texGen);
}

void occluderFields(Fields& io, ConvexPlanarOccluder& occluder) {
    const auto polygon = [&](std::string_view key, std::vector<Vec3d>& corners) {
        return io.numbers(key, {countOf(corners.size())}, {corners, Value::Style::Single});
    };
    objectFields(io, occluder);
    polygon("Occluder", occluder.outline);
    io.each(occluder.holes, [&](std::vector<Vec3d>& hole) { return polygon("Hole", hole); });
}

void occluderNodeFields(Fields& io, OccluderNode& node) {
    nodeFields(io, node);
    io.object(node.occluder);
}

void occlusionQueryFields(Fields& io, OcclusionQueryNode& node) {
    nodeFields(io, node);
    io.field("QueriesEnabled", node.queriesEnabled);
    io.field("VisibilityThreshold", node.visibilityThreshold);
    io.field("QueryFrameCount", node.queryFrameCount);
    io.field("DebugDisplay", node.debugDisplay);
}

}  // namespace

void objectFields(Fields& io, Object& object) {
    identityFields(io, object);
    if (const DefaultUserDataContainer* container = userDataOf(object))
        io.lose("descriptions of drawables and state", container->descriptions.size());
}

void callbackFields(Fields& io, Callback& callback) {
    objectFields(io, callback);
    io.object(callback.nestedCallback);
}

void nodeFields(Fields& io, Node& node) {
    identityFields(io, node);
    io.field("nodeMask", hexadecimal(node.nodeMask));
    io.field("cullingActive", node.cullingActive);
    descriptionFields(io, node);
    io.object(node.stateSet);
    callbackChain(io, "UpdateCallbacks", node.updateCallback);
    callbackChain(io, "EventCallbacks", node.eventCallback);
    callbackChain(io, "CullCallbacks", node.cullCallback);
    if (io.isReading()) {
        callbackChain(io, "UpdateCallback", node.updateCallback);
        callbackChain(io, "EventCallback", node.eventCallback);
    }
    BoundingSphered bound = node.initialBound.value_or(BoundingSphered());
    if (io.fieldIf(node.initialBound.has_value(), "initialBound", single(bound))) io.set(node.initialBound, bound);
}

void childFields(Fields& io, Group& group) { io.objects(group.children, "num_children"); }

void geodeFields(Fields& io, Geode& geode) {
    nodeFields(io, geode);
    io.skip("num_geosets");
    io.objects(geode.drawables, "num_drawables");
}

Family nodeClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<Node, nodeFields>("Node"),
        classOf<Group, withChildren<nodeFields>>("Group"),
        classOf<Geode, geodeFields>("Geode"),
        classOf<NodeCallback, callbackFields>("NodeCallback"),
        classOf<AnimationPath, animationPathFields>("AnimationPath"),
        classOf<AnimationPathCallback, pathCallbackFields>("AnimationPathCallback"),
        classOf<ClusterCullingCallback, clusterCullingFields>("ClusterCullingCallback"),
        classOf<ClearNode, withChildren<clearNodeFields>>("ClearNode"),
        classOf<ClearNode, withChildren<clearNodeFields>>("EarthSky"),
        classOf<LightSource, withChildren<lightSourceFields>>("LightSource"),
        classOf<ClipNode, withChildren<clipNodeFields>>("ClipNode"),
        classOf<TexGenNode, withChildren<texGenNodeFields>>("TexGenNode"),
        classOf<ConvexPlanarOccluder, occluderFields>("ConvexPlanarOccluder"),
        classOf<OccluderNode, withChildren<occluderNodeFields>>("OccluderNode"),
        classOf<OcclusionQueryNode, withChildren<occlusionQueryFields>>("OcclusionQueryNode"),
    };
    return classes;
}

}  // namespace osgserial::legacy
