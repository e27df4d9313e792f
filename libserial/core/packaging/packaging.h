#pragma once

// The layers that can lie around a file of any format: compression, and around that encryption.

#include <osgserial/core/byte_sink.h>
#include <osgserial/core/compressor.h>
#include <osgserial/core/reading.h>
#include <osgserial/core/unpacking.h>
#include <osgserial/core/writing.h>

#include <filesystem>

namespace osgserial {

/// Null if no format recognises the file, as when it is still packed.
const Format* formatOfContent(const Registry& registry, ByteView file);

/// The start of the file is enough.
bool isCompressedWhole(const Registry& registry, ByteView file);

/// The file inside a layer of compression, and any encryption within that. It may lie in `storage`.
ByteView unpack(const Registry& registry, ByteView file, const ReadOptions& options, Packaging& packaging,
                Bytes& storage);

/// `names` are those of a chain.
void compressWhole(const Registry& registry, ByteView file, const std::string& names, const WriteOptions& options,
                   ByteSink& sink);

/// The compressor that an extension such as .gz asks for; null for any other name.
const Compressor* compressorForExtension(const Registry& registry, const std::filesystem::path& path);

}  // namespace osgserial
