// The bases of the scene graph: nodes, groups, drawables and geodes.

#include <osgserial/core/registry.h>
#include <osgserial/scene/drawable.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/wrappers/layouts.h>

#include "osg/child_nodes.h"
#include "osg/families.h"
#include "osg/old_user_data.h"

namespace osgserial {
namespace {

constexpr auto boundingSphere = [](auto& io, auto& sphere) {
    io.block([&] {
        io.line("Center", sphere.center);
        io.line("Radius", sphere.radius);
    });
};

constexpr auto objectList = [](auto& io, auto& objects) { io.objects(objects); };

void writeChildren(OutputStream& out, const std::vector<Ref<Node>>& children) {
    if (!out.isForTargetVersion()) return out.objects(children);
    out.list(children, [&](auto& child) { childNode(out, child); });
}

constexpr layouts::TwoWay<objectList, writeChildren> childList;

constexpr auto oldDescriptions = [](auto& io, auto& node) { layouts::list(io, containerOf(node).descriptions); };

FieldState oldDescriptionsState(const Node& node) {
    const DefaultUserDataContainer* container = findContainer(node);
    return container != nullptr && !container->descriptions.empty() ? FieldState::Changed : FieldState::Unset;
}

// In text, OpenSceneGraph takes a drawable's box for the node's sphere unless a field of osg::Node comes between.
bool precedesInitialBox(const Node& node) {
    const auto* drawable = dynamic_cast<const Drawable*>(&node);
    return drawable != nullptr && drawable->initialBox;
}

OSGSERIAL_WRAPPER(nodeWrapper, Node, "osg::Node", "osg::Object osg::Node",
    OSGSERIAL_USER(InitialBound, initialBound, boundingSphere).opensWith("Center"),
    OSGSERIAL_OBJECT(ComputeBoundingSphereCallback, computeBoundingSphereCallback),
    OSGSERIAL_OBJECT(UpdateCallback, updateCallback),
    OSGSERIAL_OBJECT(EventCallback, eventCallback),
    OSGSERIAL_OBJECT(CullCallback, cullCallback),
    OSGSERIAL_BOOL(CullingActive, cullingActive).writtenIf<precedesInitialBox>(),
    OSGSERIAL_HEX_UINT(NodeMask, nodeMask),
    OSGSERIAL_USER_OF_OBJECT(Descriptions, oldDescriptions, oldDescriptionsState).until(76).lostIf<layouts::never>(),
    OSGSERIAL_OBJECT(StateSet, stateSet));

OSGSERIAL_WRAPPER(groupWrapper, Group, "osg::Group", "osg::Object osg::Node osg::Group",
    OSGSERIAL_USER(Children, children, childList));

// Drawables became nodes at version 154, and kept their own copies of some of a node's fields.
OSGSERIAL_WRAPPER(drawableWrapper, Drawable, "osg::Drawable", "osg::Object osg::Node(154+) osg::Drawable",
    OSGSERIAL_OBJECT(StateSet, stateSet).until(155),
    OSGSERIAL_USER(InitialBound, initialBox, layouts::boundingBox),
    OSGSERIAL_OBJECT(ComputeBoundingBoxCallback, computeBoundingBoxCallback),
    OSGSERIAL_OBJECT(Shape, shape),
    OSGSERIAL_BOOL(SupportsDisplayList, supportsDisplayList),
    OSGSERIAL_BOOL(UseDisplayList, useDisplayList),
    OSGSERIAL_BOOL(UseVertexBufferObjects, useVertexBufferObjects),
    OSGSERIAL_OBJECT(UpdateCallback, updateCallback).until(155),
    OSGSERIAL_OBJECT(EventCallback, eventCallback).until(155),
    OSGSERIAL_OBJECT(CullCallback, cullCallback).until(155),
    OSGSERIAL_OBJECT(DrawCallback, drawCallback).until(155),
    OSGSERIAL_HEX_UINT(NodeMask, nodeMask).since(142),
    OSGSERIAL_BOOL(CullingActive, cullingActive).since(145));

OSGSERIAL_WRAPPER(geodeWrapper, Geode, "osg::Geode", "osg::Object osg::Node osg::Geode",
    OSGSERIAL_USER(Drawables, drawables, objectList));

}  // namespace

void addNodeWrappers(Registry& registry) { registry.add({nodeWrapper, groupWrapper, drawableWrapper, geodeWrapper}); }

}  // namespace osgserial
