// osgSim: the grouping nodes and attribute records of simulation databases.

#include <osgserial/core/registry.h>
#include <osgserial/scene/sim/groups.h>
#include <osgserial/scene/sim/records.h>
#include <osgserial/wrappers/layouts.h>

#include "alternatives.h"
#include "namespaces.h"
#include "osgSim/families.h"

namespace osgserial {
namespace {

using namespace sim;
using RotationOrder = DofTransform::RotationOrder;
using OverlayTechnique = OverlayNode::Technique;

// Development builds of 3.7 named switch sets from version 160 on. The releases that write 160 and 161 do not.
constexpr LayoutVariant earlySwitchSetNames{
    .name = "early-switch-set-names", .possible = {160, 199}, .alsoInText = true};

constexpr auto rotationOrders = names<RotationOrder>({
    {"PRH", RotationOrder::Prh},
    {"PHR", RotationOrder::Phr},
    {"HPR", RotationOrder::Hpr},
    {"HRP", RotationOrder::Hrp},
    {"RPH", RotationOrder::Rph},
    {"RHP", RotationOrder::Rhp},
});

constexpr auto overlayTechniques = names<OverlayTechnique>({
    {"OBJECT_DEPENDENT_WITH_ORTHOGRAPHIC_OVERLAY", OverlayTechnique::ObjectDependentOrthographic},
    {"VIEW_DEPENDENT_WITH_ORTHOGRAPHIC_OVERLAY", OverlayTechnique::ViewDependentOrthographic},
    {"VIEW_DEPENDENT_WITH_PERSPECTIVE_OVERLAY", OverlayTechnique::ViewDependentPerspective},
});

constexpr auto switchSetList = [](auto& io, auto& sets) {
    io.list(sets, [&](auto& values) {
        io.items("SwitchSet");
        layouts::list(io, values);
    });
};

constexpr auto objectRecord = [](auto& io, auto& record) {
    io.line("Flags", record.flags);
    io.line("RelativePriority", record.relativePriority);
    io.line("Transparency", record.transparency);
    io.line("EffectID1", record.effectId1);
    io.line("EffectID2", record.effectId2);
    io.line("Significance", record.significance);
};

void attributeValue(auto& io, auto& value) { io.line(value); }
void attributeValue(auto& io, MaybeConst<std::string> auto& text) { io.line(word(text)); }
void attributeValue(auto& io, MaybeConst<UntypedValue> auto& value) { io.line(word(value.text)); }

constexpr auto attributeList = [](auto& io, auto& attributes) {
    io.list(attributes, [&](auto& attribute) {
        io.items("ShapeAttribute", word(attribute.name), "Type", alternativeIndex(attribute.value));
        std::visit([&](auto& value) { attributeValue(io, value); }, attribute.value);
    });
};

OSGSERIAL_WRAPPER(dofTransformWrapper, DofTransform, "osgSim::DOFTransform",
    "osg::Object osg::Node osg::Group osg::Transform osgSim::DOFTransform",
    OSGSERIAL_VEC3F(MinHPR, minimumRotation),
    OSGSERIAL_VEC3F(MaxHPR, maximumRotation),
    OSGSERIAL_VEC3F(CurrentHPR, rotation),
    OSGSERIAL_VEC3F(IncrementHPR, rotationIncrement),
    OSGSERIAL_VEC3F(MinTranslate, minimumTranslation),
    OSGSERIAL_VEC3F(MaxTranslate, maximumTranslation),
    OSGSERIAL_VEC3F(CurrentTranslate, translation),
    OSGSERIAL_VEC3F(IncrementTranslate, translationIncrement),
    OSGSERIAL_VEC3F(MinScale, minimumScale),
    OSGSERIAL_VEC3F(MaxScale, maximumScale),
    OSGSERIAL_VEC3F(CurrentScale, scale),
    OSGSERIAL_VEC3F(IncrementScale, scaleIncrement),
    OSGSERIAL_USER(PutMatrix, putMatrix, layouts::plain),
    OSGSERIAL_USER(LimitationFlags, limitationFlags, layouts::plain),
    OSGSERIAL_BOOL(AnimationOn, animationOn),
    OSGSERIAL_ENUM(HPRMultOrder, rotationOrder, rotationOrders));

OSGSERIAL_WRAPPER(impostorWrapper, Impostor, "osgSim::Impostor",
    "osg::Object osg::Node osg::Group osg::LOD osgSim::Impostor",
    OSGSERIAL_FLOAT(ImpostorThreshold, threshold));

OSGSERIAL_WRAPPER(multiSwitchWrapper, MultiSwitch, "osgSim::MultiSwitch",
    "osg::Object osg::Node osg::Group osgSim::MultiSwitch",
    OSGSERIAL_BOOL(NewChildDefaultValue, newChildDefaultValue),
    OSGSERIAL_UINT(ActiveSwitchSet, activeSwitchSet),
    OSGSERIAL_USER(Values, switchSets, switchSetList),
    OSGSERIAL_USER(ValueNames, switchSetNames, layouts::wordList).since(160).until(199).onlyIn(earlySwitchSetNames),
    OSGSERIAL_USER(ValueNames, switchSetNames, layouts::wordList).since(200));

OSGSERIAL_WRAPPER(overlayNodeWrapper, OverlayNode, "osgSim::OverlayNode",
    "osg::Object osg::Node osg::Group osgSim::OverlayNode",
    OSGSERIAL_ENUM(OverlayTechnique, technique, overlayTechniques),
    OSGSERIAL_OBJECT(OverlaySubgraph, overlay),
    OSGSERIAL_GLENUM(TexEnvMode, textureEnvironmentMode),
    OSGSERIAL_UINT(OverlayTextureUnit, textureUnit),
    OSGSERIAL_UINT(OverlayTextureSizeHint, textureSizeHint),
    OSGSERIAL_VEC4F(OverlayClearColor, clearColor),
    OSGSERIAL_BOOL(ContinuousUpdate, continuousUpdate),
    OSGSERIAL_DOUBLE(OverlayBaseHeight, baseHeight));

OSGSERIAL_WRAPPER(visibilityGroupWrapper, VisibilityGroup, "osgSim::VisibilityGroup",
    "osg::Object osg::Node osg::Group osgSim::VisibilityGroup",
    OSGSERIAL_OBJECT(VisibilityVolume, visibilityVolume),
    OSGSERIAL_UINT(VolumeIntersectionMask, volumeIntersectionMask),
    OSGSERIAL_FLOAT(SegmentLength, segmentLength));

OSGSERIAL_WRAPPER(objectRecordWrapper, ObjectRecordData, "osgSim::ObjectRecordData",
    "osg::Object osgSim::ObjectRecordData",
    OSGSERIAL_USER(Data, record, objectRecord).always());

OSGSERIAL_WRAPPER(shapeAttributeListWrapper, ShapeAttributeList, "osgSim::ShapeAttributeList",
    "osg::Object osgSim::ShapeAttributeList",
    OSGSERIAL_USER(Attributes, attributes, attributeList));

}  // namespace

void addSimWrappers(Registry& registry) {
    registry.add({dofTransformWrapper, impostorWrapper, multiSwitchWrapper, overlayNodeWrapper, visibilityGroupWrapper,
                  objectRecordWrapper, shapeAttributeListWrapper});
    addSimLightPointWrappers(registry);
    addSimFigureWrappers(registry);
}

}  // namespace osgserial
