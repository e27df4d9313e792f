// osgFX::MultiTextureControl. OpenSceneGraph makes its state set from the weights when it reads .osg, and takes the one
// in the file when it reads the newer formats.

#include <osgserial/scene/fx.h>
#include <osgserial/scene/implied_state.h>

#include "classes/families.h"

namespace osgserial::legacy {
namespace {

void textureControlFields(Fields& io, fx::MultiTextureControl& control) {
    nodeFields(io, control);
    std::vector<float> weights;
    if (!io.isReading() && control.textureWeights) weights = control.textureWeights->elements;
    if (!io.numbers("TextureWeights", {countOf(weights.size())}, weights)) return;
    io.set(control.textureWeights, make<FloatArray>(weights, Array::Binding::Undefined));
    if (io.isReading() && !weights.empty()) control.stateSet = stateOfWeights(weights);
}

}  // namespace

Family textureControlClasses() {
    static constexpr LegacyClass classes[] = {
        classOf<fx::MultiTextureControl, withChildren<textureControlFields>>("osgFX::MultiTextureControl"),
    };
    return classes;
}

}  // namespace osgserial::legacy
