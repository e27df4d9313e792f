#pragma once

#include <osgserial/core/byte_sink.h>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::assimp {

/// STL and PLY come as they are, and all others with Y up.
exchange::Model readModel(const std::string& format, ByteView file, const ReadOptions& options, Losses& losses);

}  // namespace osgserial::assimp
