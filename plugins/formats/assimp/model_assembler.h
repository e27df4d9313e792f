#pragma once

#include <exchange/neighbours.h>

#include <map>
#include <tuple>

namespace osgserial::assimp {

struct Skin {
    std::vector<exchange::Joint> joints;  ///< Empty for a mesh without a skin.
    exchange::Joint other;                ///< For vertices that no bone moves. Its number is the next.
};

struct ControlPoints {
    Vec3d origin;                  ///< Zero, unless floats would round them.
    std::vector<Vec3f> positions;  ///< From the origin.
};

/// Puts a model together from what the three readers find.
class ModelAssembler {
public:
    ModelAssembler(const ReadOptions& options, Losses& losses);

    exchange::Model model;
    double metresPerUnit = 1;

    /// These throw Error beyond the limits.
    void requireRoom(std::uint64_t nodes, unsigned depth) const;
    void requireRoomForMesh(std::size_t corners, std::size_t attributes);
    std::size_t addNode(std::size_t parent, std::string name, const Matrix& matrix);

    const exchange::Neighbours& neighbours() const { return neighbours_; }

    /// Once for each name and content. Without `embedded`, the name is a file's.
    std::size_t addPicture(const std::string& name, ByteView embedded = {});

    ControlPoints controlPointsOf(std::vector<Vec3d> places);

    /// Meshes and materials are shared by their addresses. All parts of a node have the same skin.
    void addPart(std::size_t node, const exchange::ModelMesh& mesh, const exchange::ModelMaterial& material,
                 const Skin& skin = {});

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
    std::uint64_t meshBytes_ = 0;
    std::map<std::pair<std::string, std::size_t>, std::size_t> pictures_;
    std::map<std::pair<const exchange::ModelMesh*, bool>, KnownMesh> meshes_;
    std::map<std::tuple<const exchange::ModelMaterial*, bool, bool>, std::size_t> materials_;
};

}  // namespace osgserial::assimp
