#pragma once

#include <osgserial/scene/animation/deformation.h>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::exchange {

/// Binds skinned meshes to the bones of their skeletons. Numbers are positions among the model's nodes.
class SkinCollector {
public:
    void addBone(const animation::Bone& bone, std::size_t node, std::size_t skeleton);

    /// The node has the rig's mesh as its one part, and shares it with no other.
    void addRig(const animation::RigGeometry& rig, std::size_t node, std::size_t skeleton, Indices sourceVertices);

    /// Once all bones are known.
    void bind(Model& model, Losses& losses) const;

private:
    struct Rig {
        const animation::RigGeometry* geometry;
        std::size_t node;
        std::size_t skeleton;
        Indices sourceVertices;
    };

    void bind(const Rig& rig, Model& model, Losses& losses) const;

    std::map<std::pair<std::size_t, std::string>, Joint> bones_;
    std::vector<Rig> rigs_;
};

}  // namespace osgserial::exchange
