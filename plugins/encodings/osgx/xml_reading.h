#pragma once

#include <osgserial/core/encoding.h>

namespace osgserial::osgx {

/// The part that needs an XML parser, and so lies in a module.
class XmlReading {
public:
    virtual OpenedInput open(std::string_view file, const InputSettings& settings) const = 0;

protected:
    ~XmlReading() = default;
};

}  // namespace osgserial::osgx
