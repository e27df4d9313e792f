// osgVolume.

#include <osgserial/scene/transfer_function.h>
#include <osgserial/scene/volume/property.h>
#include <osgserial/scene/volume/volume.h>

#include "parts.h"

namespace osgserial::ive {
namespace {

constexpr auto volumeTileFields = [](Reader& in, volume::VolumeTile& tile) {
    in(tile.locator, tile.layer);
    const std::uint32_t technique = in.get<bool>() ? in.get<std::uint32_t>() : 0;
    if (technique == 0x30001C) tile.technique = make<volume::FixedFunctionTechnique>();
    if (technique != 0x300009) return;
    tile.technique = make<volume::RayTracedTechnique>();
    if (in.isUsual(Guess::ByteAfterRayTracing) && in.get<bool>()) in.fail("expected a zero after the technique");
};

constexpr auto voxelFields = [](Reader& in, volume::ImageLayer& layer) {
    const ImageMode mode = readImageMode(in);
    mode == ImageMode::External ? in(layer.fileName) : readImage(in, {layer.image, layer}, mode);
};

constexpr auto volumeLayerList = [](Reader& in, volume::CompositeLayer& composite) {
    in(list(composite.layers, [&](Ref<volume::Layer>& layer) {
        if (in.get<bool>()) return in(layer);
        layer = make<volume::ImageLayer>();
        in(layer->fileName);
    }));
};

constexpr auto transferFields = [](Reader& in, volume::TransferFunctionProperty& property) {
    constexpr std::uint32_t usualCells = 1024;
    if (in.get<std::uint32_t>() != 1) return;  // The number of dimensions.
    if (const auto cells = in.get<std::uint32_t>(); cells != 0 && cells != usualCells)
        in.lose("table sizes of transfer functions");
    const auto function = make<TransferFunction1D>();
    in(list(function->colorMap, [&](std::pair<float, Vec4f>& entry) { in(entry.first, entry.second); }));
    property.transferFunction = function;
};

}  // namespace

Family volumeRecords() {
    using namespace volume;
    static constexpr Record records[] = {
        record<VolumeTile, Group>(0x300001, "osgVolume::VolumeTile").with(volumeTileFields),
        record<Locator>(0x300002, "osgVolume::Locator").with([](Reader& in, Locator& locator) {
            in(locator.transform);
        }),
        baseRecord<Layer>(0x300003, "osgVolume::Layer").with([](Reader& in, Layer& layer) {
            in(layer.locator, layer.property);
        }),
        record<ImageLayer, Layer>(0x300004, "osgVolume::ImageLayer").with(voxelFields),
        record<CompositeLayer, Layer>(0x300005, "osgVolume::CompositeLayer").with(volumeLayerList),
        record<Volume, Group>(0x30000A, "osgVolume::Volume").withNoFields(),
        record<CompositeProperty>(0x300011, "osgVolume::CompositeProperty")
            .with([](Reader& in, CompositeProperty& property) { in(property.properties); }),
        baseRecord<ScalarProperty>(0x300012, "osgVolume::ScalarProperty")
            .with([](Reader& in, ScalarProperty& property) { in(property.value); }),
        record<AlphaFuncProperty, ScalarProperty>(0x300013, "osgVolume::AlphaFuncProperty").withNoFields(),
        record<IsoSurfaceProperty, ScalarProperty>(0x300014, "osgVolume::IsoSurfaceProperty").withNoFields(),
        record<SwitchProperty, CompositeProperty>(0x300015, "osgVolume::SwitchProperty")
            .with([](Reader& in, SwitchProperty& property) { in(property.activeProperty); }),
        record<TransferFunctionProperty>(0x300016, "osgVolume::TransferFunctionProperty").with(transferFields),
        record<MaximumIntensityProjectionProperty, void>(0x300017, "osgVolume::MaximumIntensityProjectionProperty")
            .withNoFields(),
        record<LightingProperty, void>(0x300018, "osgVolume::LightingProperty").withNoFields(),
        record<SampleDensityProperty, ScalarProperty>(0x300019, "osgVolume::SampleDensityProperty").withNoFields(),
        record<TransparencyProperty, ScalarProperty>(0x30001A, "osgVolume::TransparencyProperty").withNoFields(),
        record<PropertyAdjustmentCallback>(0x30001B, "osgVolume::PropertyAdjustmentCallback")
            .with([](Reader& in, PropertyAdjustmentCallback& keys) {
                in(keys.cycleForwardKey, keys.cycleBackwardKey, keys.transparencyKey, keys.sampleDensityKey,
                   keys.alphaFuncKey);
            }),
    };
    return records;
}

}  // namespace osgserial::ive
