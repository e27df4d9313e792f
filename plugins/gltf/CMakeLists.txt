pkg_check_modules(TINYGLTF REQUIRED IMPORTED_TARGET tinygltf)
find_package(nlohmann_json REQUIRED)

osgserial_add_module(gltf
    SOURCES
        accessors.cpp
        buffer_writer.cpp
        json_values.cpp
        loading.cpp
        materials.cpp
        module.cpp
        primitive_reader.cpp
        reader.cpp
        track_reader.cpp
        user_values.cpp
        writer.cpp
    LIBRARIES osgserial_exchange PkgConfig::TINYGLTF nlohmann_json::nlohmann_json)
