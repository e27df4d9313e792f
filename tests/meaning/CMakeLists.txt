find_package(nlohmann_json REQUIRED)

osgserial_add_tests(meaning CORPUS agreement_test.cpp expansion_test.cpp rules_test.cpp tiled_floor.cpp unknown_classes_test.cpp)
target_link_libraries(test_meaning PRIVATE nlohmann_json::nlohmann_json)
