#pragma once

#include <osgserial/core/registry.h>

namespace osgserial::portal {

std::shared_ptr<const Service> makeManagerFactory();

}  // namespace osgserial::portal
