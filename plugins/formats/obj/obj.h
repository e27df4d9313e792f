#pragma once

#include <osgserial/core/format.h>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::obj {

/// Our first comment is this and a version.
constexpr std::string_view signature = "osgserial ";

exchange::Model readModel(ByteView file, const ReadOptions& options, Losses& losses);
void writeModel(exchange::Model model, Destination& destination, const Limits& limits, Losses& losses);

}  // namespace osgserial::obj
