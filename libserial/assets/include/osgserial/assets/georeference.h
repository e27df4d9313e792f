#pragma once

// Where a scene lies on the map. See docs/surveys.md.

#include <osgserial/core/bytes.h>
#include <osgserial/core/document.h>
#include <osgserial/core/math.h>
#include <osgserial/core/place_override.h>
#include <osgserial/scene/node.h>

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#pragma GCC visibility push(default)
namespace osgserial {

/// A point of the scene lies on the map at its coordinates plus `origin`.
struct Georeference {
    std::string system;  ///< The reference system as it was given: `EPSG:4544`, `ENU:22.5,113.4`, WKT.
    Vec3d origin = {};   ///< Easting, northing and height.
    bool operator==(const Georeference&) const = default;
};

/// Whether it is longitude and latitude. PROJ is asked only if the numbers could be.
bool hasOriginInDegrees(const Georeference& georeference);

/// For two tiles that one scene loads into its own coordinates. Throws Error unless their origins are the same.
void requireSamePlace(const Georeference& first, const Georeference& other);

/// That of a scene that has been moved by `translation` and keeps its place on the map. Throws Error if the origin is
/// in degrees.
Georeference recentred(Georeference before, const Vec3d& translation);

/// What a scene states itself, in the user values SRS and SRSOrigin of its root or of a node that holds all of it.
/// Empty if it has none, or has been turned or scaled since. Throws Error if they are damaged.
std::optional<Georeference> statedGeoreferenceOf(const Document& document);

/// The same, or for a scene without those values that of the survey that it and its tiles lie in; and over either, the
/// PlaceOverride of its sources. Throws Error if they lie in several surveys with different origins and no transform
/// places them, or if the override says too little.
std::optional<Georeference> georeferenceOf(const Document& document);

/// Throws that Error alone, for a scene that is shown without its place.
void requireOneOrigin(const Document& document);

/// Replaces the user values, or removes them. The root may become a new group above the old one. The PlaceOverride of
/// the document's sources does not apply to these values.
void setGeoreference(Document& document, const std::optional<Georeference>& georeference);

/// Throws Error if a system or an origin is given for several inputs, which may each have their own.
void requireOneInputFor(const PlaceOverride& given, std::size_t inputs);

/// Whether a file of this name is a survey's metadata.xml.
bool isMetadataName(const std::filesystem::path& file);

/// The metadata.xml in a folder, or the nearest up to two folders above it; `Tile_3/` with `Tile_3.osgb` is not
/// counted.
std::optional<std::filesystem::path> metadataFileFor(const std::filesystem::path& folder, const Sources& sources);

/// From the content of a metadata.xml. Empty if that states none. Throws Error if it is damaged.
std::optional<Georeference> parseMetadata(ByteView file);

/// The same file for a survey whose tiles have all been moved by `translation`, so that they keep their place.
Bytes recentredMetadata(ByteView file, const Vec3d& translation);

}  // namespace osgserial
#pragma GCC visibility pop
