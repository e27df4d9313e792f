osgserial_add_module(tiling LIBRARIES nlohmann_json::nlohmann_json)
