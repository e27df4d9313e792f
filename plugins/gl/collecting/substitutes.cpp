#include "collecting/substitutes.h"

#include <osgserial/meaning/roles.h>
#include <osgserial/scene/shape.h>
#include <osgserial/scene/texturing.h>

namespace osgserial::gl {
namespace {

Ref<Node> pictureOf(const Ref<Image>& image, SceneFiles& files) {
    const Ref<const Image> pixels = files.pixelsOf(image);
    if (!pixels) return make<Node>();
    const auto width = static_cast<float>(pixels->width), height = static_cast<float>(pixels->height);
    Surface card;
    card.positions = {{0, 0, 0}, {width, 0, 0}, {width, 0, height}, {0, 0, height}};
    card.texCoords = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    card.indices = {0, 1, 2, 0, 2, 3};
    const Ref<Geometry> geometry = geometryOf(std::move(card));
    geometry->stateSet = make<StateSet>();
    geometry->stateSet->modes = {{GlEnum::Lighting, StateFlags::off}, {GlEnum::Blend}};
    const Ref<Texture2D> texture = setTexture(*geometry->stateSet, image);
    texture->wrapS = texture->wrapT = GlEnum::ClampToEdge;
    return geometry;
}

}  // namespace

Ref<Node> nodeShowing(const Ref<Object>& root, SceneFiles& files) {
    if (const auto image = as<Image>(root)) return pictureOf(image, files);
    if (const auto shape = as<Shape>(root)) return geometryOf(tessellate(*shape));
    return asNode(root);
}

}  // namespace osgserial::gl
