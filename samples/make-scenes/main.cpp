// Builds the sample scenes in code and saves them: `make-scenes samples/scenes`.

#include <osgserial/osgserial.h>

#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "scenes.h"

int main(int argc, char** argv) {
    if (argc != 2 || argv[1][0] == '-') {
        std::cerr << "usage: make-scenes FOLDER\n";
        return 2;
    }
    try {
        const std::filesystem::path folder = argv[1];
        std::filesystem::create_directories(folder);
        osgserial::write(samples::lighthouse(), folder / "lighthouse.osgt");
        osgserial::write(samples::island(), folder / "island.osgt");
        osgserial::write(samples::orrery(), folder / "orrery.osgt");
        osgserial::write(samples::rooms(), folder / "rooms.osgt");
        osgserial::write(samples::fair(), folder / "fair.osgt");

        std::ofstream tour;
        tour.exceptions(std::ios::failbit | std::ios::badbit);
        tour.open(folder / "fair.path");
        tour << samples::fairTour() << std::flush;
    } catch (const std::exception& error) {
        std::cerr << "make-scenes: " << error.what() << '\n';
        return 2;
    }
}
