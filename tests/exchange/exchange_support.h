#pragma once

#include <osgserial/core/files.h>
#include <osgserial/meaning/primitives.h>
#include <osgserial/scene/drawable.h>
#include <osgserial/spatial/transforms.h>
#include <osgserial/spatial/vectors.h>
#include <osgserial/spatial/visitor.h>

#include "inspection/sample_scenes.h"
#include "tools/command_support.h"

namespace osgserial::test {

using Points = std::vector<Vec3d>;

/// A file of tests/exchange/models.
std::string modelFile(const std::string& name);

/// Three for each triangle of each instance, in the scene's coordinates.
Points cornersIn(const Ref<Object>& root);
Points cornersAt(const Ref<Object>& root, double time);

/// Whether both have the same points in the same order.
bool areNear(const Points& left, const Points& right, double tolerance = 1e-6);

/// A PNG file of 3 by 2 different pixels.
Bytes samplePng();
Ref<Image> samplePixels();

/// triangleMesh() with normals and the image, or else with samplePng() as an embedded file.
Ref<Geometry> texturedTriangle(Ref<Image> image = nullptr);

/// The texture of the first geometry that has one; null if none has.
Ref<Texture2D> firstTextureIn(const Ref<Object>& root);

template <class T>
std::vector<T*> nodesIn(const Ref<Object>& root) {
    std::vector<T*> nodes;
    forEachNode<T>(as<Node>(root), [&](T& node) { nodes.push_back(&node); });
    return nodes;
}

std::string replaced(std::string text, std::string_view part, std::string_view replacement);

}  // namespace osgserial::test
