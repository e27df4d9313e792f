#pragma once

#include <osgserial/scene/animation/deformation.h>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// Binds skinned meshes to the bones of their skeletons, with one list of joints for each skeleton.
/// Numbers are positions among the model's nodes.
class SkinCollector {
public:
    void addBone(const animation::Bone& bone, std::size_t node, std::size_t skeleton);

    /// The node has the rig's mesh as its one part, and shares it with no other.
    void addRig(const animation::RigGeometry& rig, std::size_t node, std::size_t skeleton, Indices sourceVertices);

    /// Once all bones and clips are known.
    void bind(Model& model, Losses& losses) const;

private:
    struct Rig {
        const animation::RigGeometry* geometry;
        std::size_t node;
        Indices sourceVertices;
    };

    struct Skin {
        std::vector<Joint> joints;
        std::map<std::string, std::uint32_t> numbers;  ///< By the names of the bones.
        std::vector<Rig> rigs;
    };

    static void bind(std::size_t skeleton, const Skin& skin, Model& model, Losses& losses);

    std::map<std::size_t, Skin> skins_;  ///< By skeleton.
};

}  // namespace osgserial::exchange
