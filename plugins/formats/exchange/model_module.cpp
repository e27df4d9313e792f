#include <exchange/model_module.h>
#include <osgserial/core/sources.h>

#include "conversion.h"

namespace osgserial::exchange {

Document ModelModule::read(std::string_view format, ByteView file, const Registry& registry,
                           const ReadOptions& options) const {
    Losses losses;
    if (options.sources) losses.names = options.sources->names();
    Model model = readModel(format, file, options, losses);
    losses.report(options);
    if (hasYUp(format) && !options.keepsAxes) model.turnYUpToZUp();
    return documentOf(std::move(model), registry, options.limits);
}

void ModelModule::write(std::string_view format, const Document& document, Destination& destination,
                        const Registry& registry, const WriteOptions& options) const {
    Losses losses;
    Model model = modelOf(document, registry, options, losses);
    if (hasYUp(format) && !options.keepsAxes) model.turnZUpToYUp();
    writeModel(format, std::move(model), destination, registry, losses);
    losses.report(format, options);
}

}  // namespace osgserial::exchange
