find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(PROJ REQUIRED IMPORTED_TARGET proj)

osgserial_add_tests(maps CORPUS map_reports_test.cpp projection_test.cpp)
target_link_libraries(test_maps PRIVATE nlohmann_json::nlohmann_json PkgConfig::PROJ)
