// Converts a scene, for the tests that link the library from outside the project.

#include <osgserial/osgserial.h>

#include <cstdio>

int main(int argc, char** argv) try {
    if (argc != 3) return 2;
    osgserial::write(osgserial::readDocument(argv[1]), argv[2]);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
