// osg::Object and what hangs on any object: user data and callbacks.

#include <osgserial/core/registry.h>
#include <osgserial/scene/animation/deformation.h>
#include <osgserial/scene/callback.h>
#include <osgserial/scene/direct_drawables.h>
#include <osgserial/wrappers/layouts.h>

#include "osg/families.h"
#include "osg/old_user_data.h"

namespace osgserial {
namespace {

constexpr auto dataVariances = names<DataVariance>({
    {"DYNAMIC", DataVariance::Dynamic},
    {"STATIC", DataVariance::Static},
    {"UNSPECIFIED", DataVariance::Unspecified},
});

constexpr auto oldUserData = [](auto& io, auto& object) { layouts::inBlock(io, containerOf(object).userData); };

FieldState oldUserDataState(const Object& object) {
    const DefaultUserDataContainer* container = findContainer(object);
    return container != nullptr && container->userData ? FieldState::Changed : FieldState::Unset;
}

// Descriptions were a field of osg::Node, which only two drawables have in their chain at all versions.
bool hasOldDescriptionsField(const Object& object) {
    if (dynamic_cast<const Drawable*>(&object) == nullptr) return dynamic_cast<const Node*>(&object) != nullptr;
    return typeid(object) == typeid(DispatchCompute) || typeid(object) == typeid(animation::MorphGeometry);
}

bool losesUserData(const Object& object) {
    if (!object.userDataContainer) return false;
    const DefaultUserDataContainer* container = findContainer(object);
    if (container == nullptr || !container->userObjects.empty() || !container->name.empty()) return true;
    return !container->descriptions.empty() && !hasOldDescriptionsField(object);
}

OSGSERIAL_WRAPPER(objectWrapper, Object, "osg::Object", "osg::Object",
    OSGSERIAL_STRING(Name, name),
    OSGSERIAL_ENUM(DataVariance, dataVariance, dataVariances),
    OSGSERIAL_USER_OF_OBJECT(UserData, oldUserData, oldUserDataState).until(76).lostIf<layouts::never>(),
    OSGSERIAL_OBJECT(UserDataContainer, userDataContainer).since(77).lostIf<losesUserData>());

OSGSERIAL_WRAPPER(userDataContainerWrapper, UserDataContainer, "osg::UserDataContainer",
    "osg::Object osg::UserDataContainer");

OSGSERIAL_WRAPPER(defaultUserDataContainerWrapper, DefaultUserDataContainer, "osg::DefaultUserDataContainer",
    "osg::Object osg::UserDataContainer osg::DefaultUserDataContainer",
    OSGSERIAL_USER(UDC_UserData, userData, layouts::inBlock),
    OSGSERIAL_USER(UDC_Descriptions, descriptions, layouts::list),
    OSGSERIAL_USER(UDC_UserObjects, userObjects, layouts::list));

// A program without a wrapper for a class writes only its name and ID. Old releases lacked these, each for its own
// time.
constexpr VersionRange beforeCallbackWrappers{.last = 155};
constexpr LayoutVariant bareCallback{.name = "callback-without-fields", .possible = beforeCallbackWrappers};
constexpr LayoutVariant bareNodeCallback{.name = "node-callback-without-fields", .possible = beforeCallbackWrappers};
constexpr LayoutVariant bareUpdateCallback{.name = "update-callback-without-fields",
                                           .possible = beforeCallbackWrappers};
constexpr LayoutVariant bareBoxCallback{.name = "box-callback-without-fields", .possible = beforeCallbackWrappers};
constexpr LayoutVariant bareSphereCallback{.name = "sphere-callback-without-fields",
                                           .possible = beforeCallbackWrappers};

constexpr ObjectWrapper withoutFieldsIn(const LayoutVariant& variant, const ObjectWrapper& table) {
    return table.withoutLinkIn(variant, table.chain);
}

OSGSERIAL_WRAPPER(callbackTable, Callback, "osg::Callback", "osg::Object osg::Callback",
    OSGSERIAL_OBJECT(NestedCallback, nestedCallback));

OSGSERIAL_WRAPPER(nodeCallbackTable, NodeCallback, "osg::NodeCallback",
    "osg::Object osg::Callback osg::NodeCallback");

OSGSERIAL_WRAPPER(callbackObjectWrapper, CallbackObject, "osg::CallbackObject",
    "osg::Object osg::Callback osg::CallbackObject");

OSGSERIAL_WRAPPER(uniformCallbackWrapper, UniformCallback, "osg::UniformCallback",
    "osg::Object osg::Callback osg::UniformCallback");

OSGSERIAL_WRAPPER(updateCallbackTable, UpdateCallback, "osg::UpdateCallback",
    "osg::Object osg::Callback osg::UpdateCallback");

OSGSERIAL_WRAPPER(boundingBoxCallbackTable, ComputeBoundingBoxCallback, "osg::ComputeBoundingBoxCallback",
    "osg::Object osg::ComputeBoundingBoxCallback");

OSGSERIAL_WRAPPER(boundingSphereCallbackTable, ComputeBoundingSphereCallback, "osg::ComputeBoundingSphereCallback",
    "osg::Object osg::ComputeBoundingSphereCallback");

constexpr ObjectWrapper callbackWrapper = withoutFieldsIn(bareCallback, callbackTable);
constexpr ObjectWrapper nodeCallbackWrapper = withoutFieldsIn(bareNodeCallback, nodeCallbackTable);
constexpr ObjectWrapper updateCallbackWrapper = withoutFieldsIn(bareUpdateCallback, updateCallbackTable);
constexpr ObjectWrapper boundingBoxCallbackWrapper = withoutFieldsIn(bareBoxCallback, boundingBoxCallbackTable);
constexpr ObjectWrapper boundingSphereCallbackWrapper =
    withoutFieldsIn(bareSphereCallback, boundingSphereCallbackTable);

}  // namespace

void addObjectWrappers(Registry& registry) {
    registry.add({objectWrapper, userDataContainerWrapper, defaultUserDataContainerWrapper, callbackWrapper,
                  nodeCallbackWrapper, callbackObjectWrapper, uniformCallbackWrapper, updateCallbackWrapper,
                  boundingBoxCallbackWrapper, boundingSphereCallbackWrapper});
}

}  // namespace osgserial
