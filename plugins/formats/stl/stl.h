#pragma once

#include <exchange/model.h>
#include <osgserial/core/byte_sink.h>
#include <osgserial/core/losses.h>

#include <bit>

namespace osgserial::stl {

static_assert(std::endian::native == std::endian::little, "facets are copied as they lie in the file");

/// A binary file has a header, a count of four bytes, and facets: a normal, three corners and two spare bytes.
constexpr std::size_t headerSize = 80;
constexpr std::size_t firstFacet = 84;
constexpr std::size_t facetSize = 50;

/// The header of a scene that has no comment.
constexpr std::string_view ownHeader = "osgserial";

constexpr const char* unusableTriangles = "triangles with corners that are not finite";

exchange::Model readBinary(ByteView file, Losses& losses);
exchange::Model readText(std::string_view text, Losses& losses);
void writeBinary(exchange::Model model, ByteSink& sink, const Registry& registry, const Limits& limits, Losses& losses);

/// Zero for a file that is too short.
std::uint32_t statedCountOf(ByteView file);

/// Lit on both sides, so that a file whose triangles are wound the wrong way is not black.
exchange::ModelMaterial plainMaterial();

/// Of three corners.
Vec3f normalOf(const Vec3f* corners);

/// Gives each three positions a triangle, and its normal. The order of the corners decides which side is the front,
/// since the normals in files are often zero or stale.
void addTrianglesAndNormals(exchange::ModelMesh& mesh);

}  // namespace osgserial::stl
