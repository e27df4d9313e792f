#pragma once

#include <osgserial/core/format.h>

#include "exchange/losses.h"
#include "exchange/model.h"

namespace osgserial::obj {

exchange::Model readModel(ByteView file, const ReadOptions& options, exchange::Losses& losses);
void writeModel(exchange::Model model, Destination& destination, exchange::Losses& losses);

}  // namespace osgserial::obj
