#pragma once

// Takes one file's scene apart into the pieces that show together, and puts the tiles made from those into a tree.

#include <osgserial/land/world.h>

#include <functional>
#include <limits>

#include "tile.h"

namespace osgserial::tiling {

/// What a node takes over from those above it, also in other files.
struct Inheritance {
    /// The node in the coordinates and under the state of its root.
    Ref<Node> around(Ref<Node> node) const;

    Matrix toRoot = {};
    std::vector<Ref<Group>> holders = {};  ///< Without children. Each has state, or is an osgTerrain::Terrain.
    /// No level here gives way before the one that led to it has.
    double largestError = std::numeric_limits<double>::infinity();
    bool hasCoarserLevel = false;
    Ref<const land::World> world = {};  ///< For a tile of terrain: its world without any content, and its slot.
    Vec2i slot = {};
};

struct Stage;

/// What shows side by side. The numbers are positions in SceneParts.
struct Branch {
    std::vector<std::size_t> pieces = {};
    std::vector<std::size_t> files = {};
    std::vector<std::vector<Stage>> lods = {};  ///< Each from its coarsest stage.
    bool hasHole = false;                       ///< A file is missing, and nothing stands in for it.
};

struct Stage {
    Branch lasting = {};                      ///< Comes into view here, and stays.
    std::optional<std::size_t> passing = {};  ///< The piece that the next stage replaces.
    double error = 0;                         ///< At which the next stage shows.
};

struct SceneParts {
    struct Piece {
        Ref<Node> scene;
        /// It has levels or files of its own. A tile is replaced as a whole, so it takes the coarsest of those.
        bool hasLevels = false;
    };

    struct File {
        std::string name;
        Inheritance inheritance;
    };

    std::vector<Piece> pieces;  ///< They share nodes with the scene, which stays as it is.
    std::vector<File> files;
    Branch top;
    bool losesCallbacks = false;  ///< Of the nodes above levels and files, which keep the pose in the file.
};

/// `isThere` is asked about the names of files. Throws Error if a limit is reached.
SceneParts partsOf(const Ref<Node>& root, const Inheritance& inheritance, double metresPerUnit, const Limits& limits,
                   const std::function<bool(const std::string&)>& isThere);

/// The tiles that stand for a branch or a file. There is no tile above them: a client shows a hole while it waits for
/// the children of one without content.
struct Forest {
    void add(Forest other);

    std::vector<Tile> tiles = {};
    bool hasHole = false;
};

/// From what has become of each piece and each file, which it uses up.
Forest assemble(const Branch& branch, std::vector<Forest>& pieces, std::vector<Forest>& files);

}  // namespace osgserial::tiling
