#pragma once

#include <osgserial/core/format.h>

#include <exchange/model.h>
#include <osgserial/core/losses.h>

namespace osgserial::obj {

exchange::Model readModel(ByteView file, const ReadOptions& options, Losses& losses);
void writeModel(exchange::Model model, Destination& destination, Losses& losses);

}  // namespace osgserial::obj
