#pragma once

#include <functional>

#include "collada/geometry.h"
#include "collada/materials.h"

namespace osgserial::assimp::collada {

/// What an `instance_geometry` or `instance_controller` leads to.
struct MeshInstance {
    Element element;
    Element geometry = {};  ///< Empty if it is missing.
    Element skin = {};
    Element morph = {};
};

/// Adds meshes with their skins, morph targets and materials. Instances share them.
class MeshImport {
public:
    /// Finds a joint's node by the name that the skin has for it.
    using JointFinder = std::function<std::optional<std::size_t>(const std::string&)>;

    MeshImport(const Document& document, ModelAssembler& assembler, Losses& losses);

    MeshInstance instanceOf(Element instance);

    /// Returns the node that holds them: this one, or a new child.
    std::size_t addMeshes(const MeshInstance& instance, std::size_t node, const JointFinder& nodeOf);

private:
    struct Meshes {
        struct Part {
            std::string_view material;
            std::vector<unsigned> sets;
            exchange::ModelMesh mesh;
        };

        Vec3d origin;
        bool hasBackFaces = false;
        std::vector<Part> parts = {};
    };

    /// For each name of a skin, its place among the joints that were found.
    using JointNumbers = std::vector<std::optional<std::uint32_t>>;

    Meshes read(const MeshInstance& instance, const JointNumbers& joints, std::uint32_t other);
    Weights readWeights(const MeshInstance& instance, std::size_t pointCount, const JointNumbers& joints,
                        std::uint32_t other) const;
    void addMorphTarget(const Geometry& base, std::string_view id, bool isRelative, Meshes& meshes);

    const Document& document_;
    ModelAssembler& assembler_;
    Losses& losses_;
    MaterialReader materials_;
    std::map<Element, Element> morphs_;  ///< By their geometry.
    std::map<std::tuple<Element, Element, Element>, Meshes> geometries_;
};

/// Four numbers to a row, for column vectors.
Matrix matrixOfNumbers(std::span<const double> numbers);

}  // namespace osgserial::assimp::collada
