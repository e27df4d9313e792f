#pragma once

#include <unordered_map>

#include <exchange/mesh.h>

namespace osgserial::obj {

constexpr std::uint32_t absent = UINT32_MAX;

/// Positions in the file's lists.
struct FaceCorner {
    std::uint32_t position = 0;
    std::uint32_t texCoord = absent;
    std::uint32_t normal = absent;
    std::uint32_t smoothing = 0;  ///< Corners without a normal share one within a smoothing group; 0 is none.
    auto operator<=>(const FaceCorner&) const = default;
};

/// The elements of one object and group that have one material, on their way to a mesh. Each distinct corner is a
/// vertex.
struct Batch {
    struct Hash {
        std::size_t operator()(const FaceCorner& corner) const {
            return ((std::size_t{corner.position} * 31 + corner.texCoord) * 31 + corner.normal) * 31 + corner.smoothing;
        }
    };

    std::uint32_t numberOf(const FaceCorner& corner, const Vec3d& position);
    bool anyCornerHas(std::uint32_t FaceCorner::*attribute) const;

    /// Into the order of the file, once all elements are there.
    void sortVertices();
    /// Computes those that the file lacks. This may add vertices, so it comes last.
    void setNormals(const std::vector<Vec3f>& given);

    std::string object;
    std::string group;
    std::string material;
    exchange::ModelMesh mesh = {};
    std::vector<FaceCorner> corners = {};
    std::vector<Vec3d> positions = {};
    std::unordered_map<FaceCorner, std::uint32_t, Hash> numbers = {};
};

}  // namespace osgserial::obj
