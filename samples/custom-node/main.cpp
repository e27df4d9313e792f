#include <osgserial/osgserial.h>

#include <iostream>

#include "beacon.h"
#include "buoy.h"

int main() try {
    osgserial::Registry registry = osgserial::makeStandardRegistry();
    registry.add({harbor::beaconWrapper, harbor::buoyWrapper});

    const auto beacon = osgserial::make<harbor::Beacon>();
    beacon->color = {0, 1, 0};
    beacon->range = 1500;
    const auto buoy = osgserial::make<harbor::Buoy>();
    buoy->setLabel("North channel");
    buoy->pattern = {{0.5, 1}, {2, 0}};
    buoy->children = {beacon};
    osgserial::write(registry, buoy, "harbor.osgb");

    const auto copy = osgserial::as<harbor::Buoy>(osgserial::readNode(registry, "harbor.osgb"));
    std::cout << "read the buoy " << copy->label() << '\n';
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
