#include <exchange/flattening.h>
#include <exchange/maps.h>
#include <exchange/model_module.h>
#include <osgserial/core/number_text.h>
#include <osgserial/core/sources.h>
#include <osgserial/math/matrices.h>

#include <charconv>
#include <cmath>

#include "conversion.h"
#include "to_scene/portable_pictures.h"

namespace osgserial::exchange {
namespace {

void scaleToMetres(Matrix& placement, double metresPerUnit, const ReadOptions& options) {
    char digits[32];
    const std::string text(digits,
                           std::to_chars(digits, std::end(digits), metresPerUnit, std::chars_format::general, 6).ptr);
    // Programs keep the unit in a float, and write an inch as 0.0253999996.
    const double rounded = parseFloatingPoint<double>(text).value_or(metresPerUnit);
    const double factor = std::abs(rounded - metresPerUnit) < 2e-7 * metresPerUnit ? rounded : metresPerUnit;
    if (factor == 1) return;
    placement = placement * scalingMatrix({factor, factor, factor});
    options.onWarning({"the file's unit is " + text + " m, so the model was scaled to metres"});
}

}  // namespace

Document ModelModule::read(std::string_view format, ByteView file, const Registry& registry,
                           const ReadOptions& options) const {
    Losses losses;
    if (options.sources) losses.names = options.sources->names();
    auto [model, toZUp, metresPerUnit] = readModel(format, file, options, losses);
    makePicturesPortable(model.pictures, registry, options, losses);
    mergeMaps(model, registry, options.limits, losses);
    losses.report(options);
    Matrix& placement = model.nodes.front().matrix;
    if (!options.keepsAxes && toZUp) placement = placement * *toZUp;
    if (!options.keepsAxes && !toZUp && hasYUp(format)) model.turnYUpToZUp();
    if (!options.keepsUnits) scaleToMetres(placement, metresPerUnit, options);
    return documentOf(std::move(model), registry, options.limits);
}

void ModelModule::write(std::string_view format, const Document& document, Destination& destination,
                        const Registry& registry, const WriteOptions& options) const {
    if (options.textureFormat == TextureFormat::Webp && format != "glb" && format != "gltf") {
        throw Error(ErrorCode::Unsupported,
                    std::string(format) + " cannot hold WebP textures; write glb or gltf, or use jpeg or png");
    }
    if (flattens(format)) requireFewTriangles(document.root, options.limits);
    Losses losses;
    Model model = modelOf(document, registry, options, losses);
    if (hasYUp(format) && !options.keepsAxes) model.turnZUpToYUp();
    writeModel(format, std::move(model), destination, registry, options, losses);
    losses.report(format, options);
}

}  // namespace osgserial::exchange
