#pragma once

namespace osgserial {

class Registry;

void addXmlEncoding(Registry& registry);

}  // namespace osgserial
