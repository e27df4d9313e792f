#pragma once

// What a scene holds, as `osgserial info` reports it:
//
//     const SceneInfo info = sceneInfo(standardRegistry(), readDocument("tile.osgb"));
//     std::cout << info.counts.stored.triangles << " triangles, " << info.images.size() << " images\n";

#include <osgserial/assets/georeference.h>
#include <osgserial/core/document.h>
#include <osgserial/core/image.h>
#include <osgserial/core/math.h>
#include <osgserial/inspect/external_files.h>
#include <osgserial/inspect/map_info.h>
#include <osgserial/inspect/object_index.h>
#include <osgserial/inspect/scene_counts.h>
#include <osgserial/meaning/unknown_classes.h>
#include <osgserial/spatial/animator.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace osgserial {

/// What can be said about an image without decoding it.
struct ImageInfo {
    std::string name;
    std::string storage;  ///< `pixels`, `file` or `external`.
    /// The name of a codec, such as `jpeg`, or of a pixel format, such as `GL_RGB`.
    std::optional<std::string> format = {};
    std::optional<Vec3<std::int64_t>> size = {};
    std::optional<std::uint64_t> bytes = {};

    /// `256 x 256`, with the depth if it is more than 1. Empty if the size is not known.
    std::string sizeText() const;
};

struct ClassUsage {
    std::string name;
    bool isKnown = true;
    std::uint64_t objects = 0;
    std::uint64_t bytes = 0;
};

/// Estimates for an uncompressed binary file of the current version, whatever the scene was read from.
struct ByteUsage {
    std::uint64_t images = 0;
    std::uint64_t arrays = 0;
    std::uint64_t primitives = 0;
    std::uint64_t shaders = 0;
    std::uint64_t unknown = 0;
    std::uint64_t other = 0;
    std::vector<ClassUsage> classes;  ///< The largest first.

    std::uint64_t total() const { return images + arrays + primitives + shaders + unknown + other; }
};

/// Its names are UTF-8, by the NameEncoding that the document was read with.
struct SceneInfo {
    std::string rootClass;  ///< Empty for a file that holds nothing.
    std::string rootName;
    std::string compressor;  ///< The one that its file used; empty for none.
    SceneCounts counts;
    BoundingBoxd contentBounds;     ///< Of what this file draws.
    BoundingBoxd bounds;            ///< With the bounds that nodes state for themselves and for other files.
    std::vector<ImageInfo> images;  ///< The largest first.
    std::vector<ExternalFile> externalFiles;
    ByteUsage bytes;
    std::optional<std::vector<ClipSummary>> clips;  ///< Unknown if the scene is too large to animate.
    std::optional<Georeference> georeference = {};  ///< Its own, or its survey's; unless that is damaged.
    ClassNames dependsOnUnknown = {};  ///< The unknown classes that could change the counts, bounds and files.
    std::optional<MapInfo> map = {};   ///< If it has a georeference, or a damaged one.
};

/// It looks for the files that the scene names, and reads the headers of images and a metadata.xml, but opens no other
/// scene.
SceneInfo sceneInfo(const Registry& registry, const Document& document);

/// Of the image as the scene holds it. It opens no file.
ImageInfo imageInfo(const Registry& registry, const Image& image);

ByteUsage byteUsageOf(const ObjectIndex& index);

}  // namespace osgserial
#pragma GCC visibility pop
