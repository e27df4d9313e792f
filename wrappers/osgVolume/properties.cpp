// osgVolume: the properties of layers, and the callback that adjusts them.

#include <osgserial/core/registry.h>
#include <osgserial/scene/volume/property.h>
#include <osgserial/wrappers/layouts.h>

#include "osg/variants.h"
#include "osgVolume/families.h"

namespace osgserial {
namespace {

using namespace volume;
using Technique = VolumeSettings::Technique;
using ShadingModel = VolumeSettings::ShadingModel;

constexpr auto techniques = names<Technique>({
    {"FixedFunction", Technique::FixedFunction},
    {"RayTraced", Technique::RayTraced},
    {"MultiPass", Technique::Multipass},
});

constexpr auto shadingModels = names<ShadingModel>({
    {"Standard", ShadingModel::Standard},
    {"Light", ShadingModel::Light},
    {"Isosurface", ShadingModel::IsoSurface},
    {"MaximumIntensityProjection", ShadingModel::MaximumIntensityProjection},
});

OSGSERIAL_WRAPPER(propertyWrapper, Property, "osgVolume::Property", "osg::Object osgVolume::Property");

OSGSERIAL_WRAPPER(compositeWrapper, CompositeProperty, "osgVolume::CompositeProperty",
    "osg::Object osgVolume::Property osgVolume::CompositeProperty",
    OSGSERIAL_USER(Properties, properties, layouts::list));

OSGSERIAL_WRAPPER(switchWrapper, SwitchProperty, "osgVolume::SwitchProperty",
    "osg::Object osgVolume::Property osgVolume::CompositeProperty osgVolume::SwitchProperty",
    OSGSERIAL_INT(ActiveProperty, activeProperty));

OSGSERIAL_WRAPPER(lightingWrapper, LightingProperty, "osgVolume::LightingProperty",
    "osg::Object osgVolume::Property osgVolume::LightingProperty");

OSGSERIAL_WRAPPER(maximumIntensityWrapper, MaximumIntensityProjectionProperty,
    "osgVolume::MaximumIntensityProjectionProperty",
    "osg::Object osgVolume::Property osgVolume::MaximumIntensityProjectionProperty");

OSGSERIAL_WRAPPER(transferFunctionWrapper, TransferFunctionProperty, "osgVolume::TransferFunctionProperty",
    "osg::Object osgVolume::Property osgVolume::TransferFunctionProperty",
    OSGSERIAL_OBJECT(TransferFunction, transferFunction));

OSGSERIAL_WRAPPER(scalarWrapper, ScalarProperty, "osgVolume::ScalarProperty",
    "osg::Object osgVolume::Property osgVolume::ScalarProperty",
    OSGSERIAL_FLOAT(Value, value));

OSGSERIAL_WRAPPER(alphaFuncWrapper, AlphaFuncProperty, "osgVolume::AlphaFuncProperty",
    "osg::Object osgVolume::Property osgVolume::ScalarProperty osgVolume::AlphaFuncProperty");

OSGSERIAL_WRAPPER(isoSurfaceWrapper, IsoSurfaceProperty, "osgVolume::IsoSurfaceProperty",
    "osg::Object osgVolume::Property osgVolume::ScalarProperty osgVolume::IsoSurfaceProperty");

OSGSERIAL_WRAPPER(densityWrapper, SampleDensityProperty, "osgVolume::SampleDensityProperty",
    "osg::Object osgVolume::Property osgVolume::ScalarProperty osgVolume::SampleDensityProperty");

OSGSERIAL_WRAPPER(movingDensityWrapper, SampleDensityWhenMovingProperty, "osgVolume::SampleDensityWhenMovingProperty",
    "osg::Object osgVolume::Property osgVolume::ScalarProperty osgVolume::SampleDensityWhenMovingProperty");

OSGSERIAL_WRAPPER(ratioWrapper, SampleRatioProperty, "osgVolume::SampleRatioProperty",
    "osg::Object osgVolume::Property osgVolume::ScalarProperty osgVolume::SampleRatioProperty");

OSGSERIAL_WRAPPER(movingRatioWrapper, SampleRatioWhenMovingProperty, "osgVolume::SampleRatioWhenMovingProperty",
    "osg::Object osgVolume::Property osgVolume::ScalarProperty osgVolume::SampleRatioWhenMovingProperty");

OSGSERIAL_WRAPPER(transparencyWrapper, TransparencyProperty, "osgVolume::TransparencyProperty",
    "osg::Object osgVolume::Property osgVolume::ScalarProperty osgVolume::TransparencyProperty");

OSGSERIAL_WRAPPER(settingsWrapper, VolumeSettings, "osgVolume::VolumeSettings",
    "osg::Object osgVolume::Property osgVolume::VolumeSettings",
    OSGSERIAL_STRING(Filename, fileName),
    OSGSERIAL_ENUM(Technique, technique, techniques),
    OSGSERIAL_ENUM(ShadingModel, shadingModel, shadingModels),
    OSGSERIAL_FLOAT(SampleRatio, sampleRatio),
    OSGSERIAL_FLOAT(SampleRatioWhenMoving, sampleRatioWhenMoving),
    OSGSERIAL_FLOAT(Cutoff, cutoff),
    OSGSERIAL_FLOAT(Transparency, transparency));

OSGSERIAL_WRAPPER(adjustmentCallbackWrapper, PropertyAdjustmentCallback, "osgVolume::PropertyAdjustmentCallback",
    "osg::Object osg::NodeCallback osgVolume::PropertyAdjustmentCallback",
    OSGSERIAL_OBJECT(NestedCallback, nestedCallback).onlyIn(nestedCallbackInNodeCallback),
    OSGSERIAL_INT(KeyEventCycleForward, cycleForwardKey),
    OSGSERIAL_INT(KeyEventCycleBackward, cycleBackwardKey),
    OSGSERIAL_INT(KeyEventActivatesTransparencyAdjustment, transparencyKey),
    OSGSERIAL_INT(KeyEventActivatesAlphaFuncAdjustment, alphaFuncKey),
    OSGSERIAL_INT(KeyEventActivatesSampleDensityAdjustment, sampleDensityKey));

}  // namespace

void addVolumePropertyWrappers(Registry& registry) {
    registry.add({propertyWrapper, compositeWrapper, switchWrapper, lightingWrapper, maximumIntensityWrapper,
                  transferFunctionWrapper, scalarWrapper, alphaFuncWrapper, isoSurfaceWrapper, densityWrapper,
                  movingDensityWrapper, ratioWrapper, movingRatioWrapper, transparencyWrapper, settingsWrapper,
                  adjustmentCallbackWrapper});
}

}  // namespace osgserial
