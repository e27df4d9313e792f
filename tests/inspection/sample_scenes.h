#pragma once

#include <osgserial/scene/geometry.h>
#include <osgserial/scene/state_set.h>
#include <osgserial/scene/texture.h>
#include <osgserial/scene/transform.h>

#include <utility>
#include <vector>

namespace osgserial::test {

/// One triangle, from the origin to 1 on x and 2 on y.
inline Ref<Geometry> triangleMesh() {
    auto mesh = make<Geometry>();
    mesh->vertexArray = make<Vec3Array>(std::vector<Vec3f>{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}});
    mesh->primitiveSets = {
        make<DrawElementsUShort>(PrimitiveSet::Mode::Triangles, std::vector<std::uint16_t>{0, 1, 2})};
    return mesh;
}

inline Ref<Geometry> figureOf(PrimitiveSet::Mode mode, std::vector<Vec3f> vertices) {
    auto run = make<DrawArrays>();
    run->mode = mode;
    run->count = static_cast<std::int32_t>(vertices.size());
    auto figure = make<Geometry>();
    figure->vertexArray = make<Vec3Array>(std::move(vertices));
    figure->primitiveSets = {run};
    return figure;
}

template <class Kind = Group>
Ref<Kind> groupOf(const std::vector<Ref<Node>>& children) {
    auto group = make<Kind>();
    group->children = children;
    return group;
}

inline Ref<MatrixTransform> placed(const Matrix& matrix, const Ref<Node>& child) {
    auto transform = groupOf<MatrixTransform>({child});
    transform->matrix = matrix;
    return transform;
}

/// Each level has the one below it twice.
inline Ref<Node> doubled(Ref<Node> node, int levels) {
    for (int level = 0; level < levels; ++level) node = groupOf({node, node});
    return node;
}

inline Ref<Image> imageCalled(std::string fileName, Image::Storage storage, Bytes data = {}) {
    auto image = make<Image>();
    image->fileName = std::move(fileName);
    image->storage = storage;
    image->data = std::move(data);
    return image;
}

/// Two pixels side by side.
inline Ref<Image> pixelsCalled(std::string fileName) {
    auto image = imageCalled(std::move(fileName), Image::Storage::Pixels, {1, 2, 3, 4, 5, 6, 7, 8});
    image->width = 2;
    image->height = image->depth = 1;
    image->internalTextureFormat = image->pixelFormat = GlEnum::Rgba;
    image->dataType = GlEnum::UnsignedByte;
    return image;
}

inline Ref<Group> texturedWith(const std::vector<Ref<Image>>& images) {
    auto group = make<Group>();
    group->stateSet = make<StateSet>();
    for (const Ref<Image>& image : images) {
        auto texture = make<Texture2D>();
        texture->image = image;
        group->stateSet->textureAttributes.push_back({{texture}});
    }
    return group;
}

}  // namespace osgserial::test
