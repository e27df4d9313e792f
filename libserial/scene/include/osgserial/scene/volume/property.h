#pragma once

// Settings that say how a volume's samples become a picture.

#include <osgserial/scene/callback.h>
#include <osgserial/scene/transfer_function.h>

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial::volume {

struct Property : Object {};

/// Applies all of its properties.
struct CompositeProperty : Property {
    std::vector<Ref<Property>> properties;
};

/// Applies one of its properties.
struct SwitchProperty : CompositeProperty {
    std::int32_t activeProperty = 0;  ///< An index into `properties`.
};

/// Shades samples by their gradient.
struct LightingProperty : Property {};

/// Shows the brightest sample along each ray.
struct MaximumIntensityProjectionProperty : Property {};

/// Gives each sample value a colour.
struct TransferFunctionProperty : Property {
    Ref<TransferFunction> transferFunction;
};

/// One number, which shaders see as a uniform with the property's name.
struct ScalarProperty : Property {
    ScalarProperty() { name = "unknown"; }

    float value = 0;

protected:
    explicit ScalarProperty(std::string uniformName) : value(1) { name = std::move(uniformName); }
};

/// The alpha below which samples are dropped.
struct AlphaFuncProperty : ScalarProperty {
    AlphaFuncProperty() : ScalarProperty("AlphaFuncValue") {}
};

/// The sample value at which a surface is drawn.
struct IsoSurfaceProperty : ScalarProperty {
    IsoSurfaceProperty() : ScalarProperty("IsoSurfaceValue") {}
};

/// The step along a ray, as a fraction of the volume.
struct SampleDensityProperty : ScalarProperty {
    SampleDensityProperty() : ScalarProperty("SampleDensityValue") {}
};

struct SampleDensityWhenMovingProperty : ScalarProperty {
    SampleDensityWhenMovingProperty() : ScalarProperty("SampleDensityValue") {}
};

/// The steps along a ray for each voxel.
struct SampleRatioProperty : ScalarProperty {
    SampleRatioProperty() : ScalarProperty("SampleRatioValue") {}
};

struct SampleRatioWhenMovingProperty : ScalarProperty {
    SampleRatioWhenMovingProperty() : ScalarProperty("SampleRatioValue") {}
};

/// A factor on every sample's alpha.
struct TransparencyProperty : ScalarProperty {
    TransparencyProperty() : ScalarProperty("TransparencyValue") {}
};

/// The common settings in one property.
struct VolumeSettings : Property {
    enum class Technique { FixedFunction = 0, RayTraced = 1, Multipass = 2 };
    enum class ShadingModel { Standard = 0, Light = 1, IsoSurface = 2, MaximumIntensityProjection = 3 };

    std::string fileName;
    Technique technique = Technique::Multipass;
    ShadingModel shadingModel = ShadingModel::Standard;
    float sampleRatio = 1;
    float sampleRatioWhenMoving = 1;
    float cutoff = 0;
    float transparency = 1;
};

/// Lets keys switch between properties, and the pointer adjust one while a key is held.
struct PropertyAdjustmentCallback : NodeCallback {
    std::int32_t cycleForwardKey = 'v';
    std::int32_t cycleBackwardKey = 'V';
    std::int32_t transparencyKey = 't';
    std::int32_t alphaFuncKey = 'a';
    std::int32_t sampleDensityKey = 'd';
};

}  // namespace osgserial::volume
#pragma GCC visibility pop
