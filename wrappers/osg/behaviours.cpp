// What acts on a scene while it runs: animation paths, ready-made callbacks, scripts and visitors.

#include <osgserial/core/fields.h>
#include <osgserial/core/registry.h>
#include <osgserial/scene/animation_path.h>
#include <osgserial/scene/behaviour.h>
#include <osgserial/scene/node_visitor_settings.h>

#include "osg/families.h"
#include "osg/variants.h"

namespace osgserial {
namespace {

using TraversalMode = NodeVisitorSettings::TraversalMode;
using VisitorType = NodeVisitorSettings::VisitorType;

constexpr auto loopModes = names<AnimationPath::LoopMode>({
    {"SWING", AnimationPath::LoopMode::Swing},
    {"LOOP", AnimationPath::LoopMode::Loop},
    {"NO_LOOPING", AnimationPath::LoopMode::NoLooping},
});

constexpr auto traversalModes = names<TraversalMode>({
    {"TRAVERSE_NONE", TraversalMode::None},
    {"TRAVERSE_PARENTS", TraversalMode::Parents},
    {"TRAVERSE_ALL_CHILDREN", TraversalMode::AllChildren},
    {"TRAVERSE_ACTIVE_CHILDREN", TraversalMode::ActiveChildren},
});

// VisitorType::Node has no name in files.
constexpr auto visitorTypes = names<VisitorType>({
    {"UPDATE_VISITOR", VisitorType::Update},
    {"EVENT_VISITOR", VisitorType::Event},
    {"COLLECT_OCCLUDER_VISITOR", VisitorType::CollectOccluder},
    {"CULL_VISITOR", VisitorType::Cull},
    {"INTERSECTION_VISITOR", VisitorType::Intersection},
});

constexpr auto controlPointList = [](auto& io, auto& points) {
    io.compactList(points, [&](auto& point) {
        io.items("Time", point.time);
        io.block([&] {
            io.line("Position", point.position);
            io.line("Rotation", point.rotation);
            io.line("Scale", point.scale);
        });
    });
};

OSGSERIAL_WRAPPER(animationPathWrapper, AnimationPath, "osg::AnimationPath", "osg::Object osg::AnimationPath",
    OSGSERIAL_USER(TimeControlPointMap, controlPoints, controlPointList),
    OSGSERIAL_ENUM(LoopMode, loopMode, loopModes));

OSGSERIAL_WRAPPER(animationPathCallbackWrapper, AnimationPathCallback, "osg::AnimationPathCallback",
    "osg::Object osg::NodeCallback osg::AnimationPathCallback",
    OSGSERIAL_OBJECT(NestedCallback, nestedCallback).onlyIn(nestedCallbackInNodeCallback),
    OSGSERIAL_OBJECT(AnimationPath, animationPath),
    OSGSERIAL_VEC3D(PivotPoint, pivotPoint),
    OSGSERIAL_BOOL(UseInverseMatrix, useInverseMatrix),
    OSGSERIAL_DOUBLE(TimeOffset, timeOffset),
    OSGSERIAL_DOUBLE(TimeMultiplier, timeMultiplier),
    OSGSERIAL_BOOL(Pause, paused));

OSGSERIAL_WRAPPER(clusterCullingWrapper, ClusterCullingCallback, "osg::ClusterCullingCallback",
    "osg::Object osg::Callback osg::NodeCallback osg::ClusterCullingCallback",
    OSGSERIAL_VEC3F(ControlPoint, controlPoint),
    OSGSERIAL_VEC3F(Normal, normal),
    OSGSERIAL_FLOAT(Radius, radius),
    OSGSERIAL_FLOAT(Deviation, deviation));

OSGSERIAL_WRAPPER(nodeTrackerWrapper, NodeTrackerCallback, "osg::NodeTrackerCallback",
    "osg::Object osg::NodeCallback osg::NodeTrackerCallback",
    OSGSERIAL_OBJECT(NestedCallback, nestedCallback).onlyIn(nestedCallbackInNodeCallback),
    OSGSERIAL_OBJECT(TrackNode, trackNode));

OSGSERIAL_WRAPPER(scriptWrapper, Script, "osg::Script", "osg::Object osg::Script",
    OSGSERIAL_STRING(Script, source),
    OSGSERIAL_STRING(Language, language));

OSGSERIAL_WRAPPER(scriptCallbackWrapper, ScriptNodeCallback, "osg::ScriptNodeCallback",
    "osg::Object osg::Callback osg::CallbackObject osg::ScriptNodeCallback",
    OSGSERIAL_OBJECT(Script, script),
    OSGSERIAL_STRING(EntryPoint, entryPoint));

OSGSERIAL_WRAPPER(nodeVisitorWrapper, NodeVisitorSettings, "osg::NodeVisitor", "osg::Object osg::NodeVisitor",
    OSGSERIAL_ENUM(TraversalMode, traversalMode, traversalModes),
    OSGSERIAL_ENUM(VisitorType, visitorType, visitorTypes),
    OSGSERIAL_UINT(TraversalMask, traversalMask),
    OSGSERIAL_UINT(TraversalNumber, traversalNumber));

}  // namespace

void addBehaviourWrappers(Registry& registry) {
    registry.add({animationPathWrapper, animationPathCallbackWrapper, clusterCullingWrapper, nodeTrackerWrapper,
                  scriptWrapper, scriptCallbackWrapper, nodeVisitorWrapper});
}

}  // namespace osgserial
