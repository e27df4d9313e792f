#pragma once

// The layers that can lie around a file of any format: compression, and around that encryption.

#include <osgserial/core/byte_sink.h>
#include <osgserial/core/compressor.h>
#include <osgserial/core/reading.h>
#include <osgserial/core/writing.h>

#include <filesystem>

namespace osgserial {

/// The file inside its layers, which may lie in `storage`. Notes them in `packaging`.
ByteView unpack(const Registry& registry, ByteView file, const ReadOptions& options, Packaging& packaging,
                Bytes& storage);

/// `compressor` names a chain, or is empty.
void pack(const Registry& registry, ByteView file, const std::string& compressor, const WriteOptions& options,
          ByteSink& sink);

/// The compressor that an extension such as .gz asks for; null for any other name.
const Compressor* compressorForExtension(const Registry& registry, const std::filesystem::path& path);

}  // namespace osgserial
