#pragma once

#include <assimp/mesh.h>
#include <exchange/neighbours.h>

#include <functional>
#include <map>
#include <tuple>

namespace osgserial::assimp {

struct Skin {
    /// By the names of assimp's bones. Empty for a mesh without a skin.
    std::map<std::string, exchange::Joint> joints;
    exchange::Joint other;  ///< For vertices that no bone moves.
};

/// Puts a model together from what the three readers find.
class ModelAssembler {
public:
    ModelAssembler(const ReadOptions& options, Losses& losses);

    exchange::Model model;

    /// These throw Error beyond the limits.
    void requireRoom(std::uint64_t nodes, unsigned depth) const;
    std::size_t addNode(std::size_t parent, std::string name, const Matrix& matrix);

    const exchange::Neighbours& neighbours() const { return neighbours_; }

    /// Once for each name. Without `embedded`, the name is a file's.
    std::size_t addPicture(const std::string& name, ByteView embedded = {});

    /// Meshes and materials are shared by their addresses. `complete` adds to a new mesh what only the format knows.
    /// All parts of a node have the same skin.
    void addPart(std::size_t node, const aiMesh& mesh, const exchange::ModelMaterial& material, const Skin& skin,
                 const std::function<void(exchange::ModelMesh&)>& complete);

    /// For formats whose coordinates can have more digits than assimp's floats.
    void reportRoundedCoordinates();

private:
    std::size_t addMaterial(const exchange::ModelMaterial& given, const exchange::ModelMesh& mesh);

    struct KnownMesh {
        std::size_t position = 0;
        bool usesOtherJoint = false;
    };

    const Limits& limits_;
    exchange::Neighbours neighbours_;
    Losses& losses_;
    std::vector<unsigned> depths_{1};
    std::map<std::string, std::size_t> pictures_;
    std::map<std::tuple<const aiMesh*, bool, std::size_t>, KnownMesh> meshes_;
    std::map<std::tuple<const exchange::ModelMaterial*, bool, bool>, std::size_t> materials_;
};

}  // namespace osgserial::assimp
