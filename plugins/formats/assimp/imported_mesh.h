#pragma once

// FBX, COLLADA and 3DS have control points, which skins and morph targets move, and attributes for each corner.

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::assimp {

/// What the corners of one material's faces have. An attribute has a value for each corner, or is empty.
struct Corners {
    using Attribute = std::vector<Vec4f>;

    exchange::Indices points;
    Attribute normals;
    Attribute tangents;
    Attribute bitangents;
    std::vector<Attribute> texCoordSets;
    std::vector<Attribute> colorSets;

    /// The corners of one face after another. A face of two is a line, and of one a point.
    exchange::Indices faces;
    exchange::Indices faceSizes;

    void addFace(std::span<const std::uint32_t> corners);
    void addFace(std::size_t first, std::size_t count);
};

/// Whether a number from a file is a position in a list.
inline bool isIndex(double number, std::size_t size) { return number >= 0 && number < static_cast<double>(size); }

/// Throws Error if there is no such control point.
std::uint32_t pointNumberOf(double number, std::size_t pointCount);

/// 0 if no float holds it.
float floatOf(double number);
Vec4f attributeValueOf(const Vec4d& value);

/// It has a vertex for each corner. Faces at a position that is not finite are left out.
exchange::ModelMesh meshOf(const Corners& corners, std::span<const Vec3f> positions, Losses& losses);

/// For each control point.
using Weights = std::vector<std::vector<exchange::Influence>>;

/// Makes each point's weights add up to 1. One that no bone moves gets the joint `other`.
void normalizeWeights(Weights& weights, std::uint32_t other);

/// Joins vertices that are equal in everything.
void weldVertices(exchange::ModelMesh& mesh);

}  // namespace osgserial::assimp
