#include <osgserial/core/plugin.h>

#include "beacon.h"
#include "buoy.h"

class HarborPlugin : public osgserial::Plugin {
public:
    std::string_view name() const override { return "harbor"; }
    void install(osgserial::Registry& registry) override { registry.add({harbor::beaconWrapper, harbor::buoyWrapper}); }
};

OSGSERIAL_PLUGIN(HarborPlugin)
