#include <exchange/flattening.h>
#include <exchange/maps.h>
#include <exchange/model_module.h>
#include <osgserial/core/sources.h>
#include <osgserial/math/matrices.h>

#include <charconv>

#include "conversion.h"
#include "to_scene/portable_pictures.h"

namespace osgserial::exchange {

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
    if (!options.keepsUnits && metresPerUnit != 1) {
        placement = placement * scalingMatrix(Vec3d{metresPerUnit, metresPerUnit, metresPerUnit});
        char digits[32];
        const std::string factor(
            digits, std::to_chars(digits, std::end(digits), metresPerUnit, std::chars_format::general, 6).ptr);
        options.onWarning({"the file's unit is " + factor + " m, so the model was scaled to metres"});
    }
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
