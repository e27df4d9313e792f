#pragma once

namespace osgserial {

class Registry;

void addTextEncoding(Registry& registry);

}  // namespace osgserial
