find_package(nlohmann_json REQUIRED)

osgserial_add_module(tiles EXCEPT "tiles_formats|/tiles/writing/" LIBRARIES osgserial_exchange nlohmann_json::nlohmann_json)
add_subdirectory(writing)
