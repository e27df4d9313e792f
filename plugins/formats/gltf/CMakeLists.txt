pkg_check_modules(TINYGLTF REQUIRED IMPORTED_TARGET tinygltf)
find_package(nlohmann_json REQUIRED)

osgserial_add_module(gltf LIBRARIES osgserial_exchange PkgConfig::TINYGLTF nlohmann_json::nlohmann_json)
