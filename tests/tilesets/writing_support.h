#pragma once

// Small scenes whose meshes have numbers, and the tree of a tileset as text.

#include <osgserial/folders/folders.h>
#include <osgserial/scene/lod.h>

#include <map>

#include "support/scenes.h"
#include "support/system.h"

namespace osgserial::test::writing {

/// A triangle of 1 m, `number` metres east of the origin.
Ref<Node> mesh(int number);
Ref<Group> groupOf(std::vector<Ref<Node>> children);
/// Its level gives way to the files at `pixels`, which makes an error of 3200 / pixels.
Ref<PagedLOD> paged(const Ref<Node>& coarse, const std::vector<std::string>& files, float pixels = 100);

/// A survey in `in/` whose coordinates are those of its tileset, in `out/`.
struct Job : TemporaryFolder {
    Job();

    void put(const std::string& name, const Ref<Node>& scene) const;
    FolderReport convert(ConvertOptions options = {}, const FolderOptions& folder = {},
                         const std::string& output = "out") const;
    /// Such as `0:32(1 2+3)`: the numbers of each tile's meshes, its error unless that is 0, and its children, in
    /// square brackets if they add. Tiles without content give only their children. It checks the rules of every tree:
    /// bounds hold content and children and little more, errors never grow, and no empty tile can leave a hole.
    std::string outline(const std::string& output = "out") const;
    /// The scenes of all contents, or of those of the leaves, in the tileset's frame.
    std::vector<Document> contents(bool onlyLeaves, const std::string& output = "out") const;
    std::map<std::string, std::string> bytesIn(const std::string& output) const;
};

std::vector<Vec3d> verticesOf(const Document& scene);

}  // namespace osgserial::test::writing
