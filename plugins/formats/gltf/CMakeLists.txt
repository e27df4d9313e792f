pkg_check_modules(TINYGLTF REQUIRED IMPORTED_TARGET tinygltf)
pkg_check_modules(DRACO REQUIRED IMPORTED_TARGET draco)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)

osgserial_add_module(gltf EXCEPT draco_module
    LIBRARIES osgserial_exchange PkgConfig::TINYGLTF meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
osgserial_add_module(draco SOURCES draco_module.cpp LIBRARIES PkgConfig::DRACO)
