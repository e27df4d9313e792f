osgserial_add_tests(tilesets
    comparing_test.cpp
    reading_content_test.cpp
    reading_conversion_test.cpp
    reading_support.cpp
    reading_test.cpp
    writing_job_test.cpp
    writing_support.cpp
    writing_tree_test.cpp
)
find_package(nlohmann_json REQUIRED)
target_link_libraries(test_tilesets PRIVATE nlohmann_json::nlohmann_json)

find_package(meshoptimizer REQUIRED)
pkg_check_modules(ACCURACY_LIBRARIES REQUIRED IMPORTED_TARGET draco proj)
osgserial_add_tests(accuracy CORPUS accuracy_test.cpp placed_tiles.cpp)
target_link_libraries(test_accuracy
    PRIVATE PkgConfig::ACCURACY_LIBRARIES meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
