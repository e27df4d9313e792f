#include <osgserial/core/module.h>

#include "xml_input.h"
#include "xml_reading.h"

namespace osgserial::osgx {

class PugixmlReading final : public XmlReading {
public:
    OpenedInput open(std::string_view file, const InputSettings& settings) const override {
        return XmlInput::open(file, settings);
    }
};

}  // namespace osgserial::osgx

OSGSERIAL_MODULE(osgserial::osgx::XmlReading, osgserial::osgx::PugixmlReading)
