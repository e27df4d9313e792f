#pragma once

// What glTF, OBJ and assimp's formats have in common. Each converts only to and from this.

#include <osgserial/core/object.h>

#include <optional>
#include <set>
#include <string>
#include <vector>

#include <exchange/material.h>
#include <exchange/mesh.h>
#include <exchange/pose.h>

namespace osgserial::exchange {

struct Part {
    std::size_t mesh = 0;
    std::size_t material = 0;
    auto operator<=>(const Part&) const = default;
};

/// A skinned vertex goes through a joint's inverse bind matrix and then that node's transform, not its own node's.
struct Joint {
    std::size_t node = 0;
    Matrix inverseBind;
};

struct ModelNode {
    std::string name;
    std::size_t parent = 0;
    Matrix matrix;
    std::optional<Pose> pose;  ///< The factors of `matrix`, if a track moves the node.
    std::vector<Part> parts;
    std::vector<Joint> joints;  ///< For the influences of its meshes. From a scene, all of a skeleton have the same.
    std::vector<float> morphWeights;  ///< One for each morph target of its meshes.
    Ref<UserDataContainer> userValues;
};

struct Track {
    enum class Property { Translation, Rotation, Scale, MorphWeights };

    std::size_t node = 0;
    Property property = Property::Translation;
    bool isStepped = false;
    std::vector<float> times = {};   ///< Seconds, rising, and at least one.
    std::vector<float> values = {};  ///< Those of each time together.

    std::size_t width() const { return values.size() / times.size(); }
};

struct Clip {
    std::string name;
    std::vector<Track> tracks = {};
    bool isPath = false;  ///< In a scene it plays by itself.
    bool loops = true;    ///< Otherwise it holds its last pose.
};

/// All positions in its lists are in range.
struct Model {
    std::vector<ModelNode> nodes;  ///< Parents come first. The first is the root, and no track moves it.
    std::vector<ModelMesh> meshes;
    std::vector<ModelMaterial> materials;
    std::vector<ModelPicture> pictures;
    std::vector<Clip> clips;

    std::size_t addNode(std::size_t parent, std::string name = {}, const Matrix& matrix = {});
    std::vector<Matrix> worldMatrices() const;

    /// A scene has Z up.
    void turnZUpToYUp();
    void turnYUpToZUp();
};

/// The name, with a number after it if it is taken already.
std::string takeFreeName(std::string name, std::set<std::string>& taken);

/// The mesh as the node's morph weights and joints shape it. A skinned one is then in the coordinates that `world`
/// leads to, and any other still in its node's.
ModelMesh posed(const ModelMesh& mesh, const ModelNode& node, const std::vector<Matrix>& world);

}  // namespace osgserial::exchange
