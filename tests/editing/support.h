#pragma once

#include <osgserial/core/object_walk.h>
#include <osgserial/scene/lod.h>

#include <array>

#include "inspection/sample_scenes.h"
#include "tools/command_support.h"

namespace osgserial::test {

struct Edited {
    Ref<Node> root;
    std::string warnings;
};

/// Runs `osgserial convert ARGUMENTS out.osgb` in the folder, and reads the result.
Edited converted(const TemporaryFolder& folder, const std::string& arguments);
/// The same for a scene that is saved as in.osgb first.
Edited edited(const Ref<Node>& scene, const std::string& options);

void store(const TemporaryFolder& folder, const std::string& name, const Ref<Object>& root);

template <class T>
std::vector<Ref<T>> objectsIn(const Ref<Object>& root) {
    std::vector<Ref<T>> found;
    forEachObject(standardRegistry(), root, [&](const Ref<Object>& object) {
        if (Ref<T> typed = as<T>(object)) found.push_back(std::move(typed));
    });
    return found;
}

/// The corners of every triangle of every instance, in the scene's coordinates and in the order of the file.
std::vector<Vec3d> worldCorners(const Ref<Node>& root);
bool areClose(const std::vector<Vec3d>& left, const std::vector<Vec3d>& right, double tolerance = 1e-4);

Ref<Geometry> meshCalled(const std::string& name);
/// The names of all instances of meshes, with spaces between them.
std::string meshNames(const Ref<Node>& root);

/// `size` by `size` unit squares of a gentle hill, as quads.
Ref<Geometry> hillMesh(int size);

/// A PagedLOD in pixels. A name that ends in .osgb is a child file, and any other a mesh.
Ref<PagedLOD> pagedLevels(const std::vector<std::string>& coarseToFine);

/// Red grows to the right and green upwards. With four channels, alpha is `alpha`.
Ref<Image> gradientImage(int width, int height, int channels = 3, std::uint8_t alpha = 255);

}  // namespace osgserial::test
