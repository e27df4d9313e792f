#pragma once

// Taking a file out of its encryption and compression without reading its scene, for another reader such as
// OpenSceneGraph. The calls that take a path throw Error.

#include <osgserial/core/bytes.h>
#include <osgserial/core/document.h>
#include <osgserial/core/reading.h>

#include <filesystem>

#pragma GCC visibility push(default)
namespace osgserial {

class Format;

struct UnpackedFile {
    Bytes content;
    Packaging packaging;
    const Format* format = nullptr;  ///< Of the content. Null if it is no scene, such as a texture.
};

/// Lowers `maxInflatedBytes` to what `maxInflationRatio` allows. Give the size of the file as it lies, so that layers
/// of compression cannot multiply the ratio.
void boundInflation(Limits& limits, std::size_t fileSize);

/// Whether the file is encrypted, is compressed in a way that OpenSceneGraph's reader of scenes lacks, or has a
/// checksum. Reads only its start.
bool needsUnpacking(const Registry& registry, const std::filesystem::path& path);

/// Decrypts and inflates a file of any kind, and verifies its seal and checksum. A binary's payload is inflated too,
/// unless its compressor is one that only the other reader can know.
UnpackedFile unpackFile(const Registry& registry, const std::filesystem::path& path, ReadOptions options);

}  // namespace osgserial
#pragma GCC visibility pop
