find_package(nlohmann_json REQUIRED)

osgserial_add_tests(managers CORPUS
    brute_force.cpp
    brute_force_test.cpp
    managing_test.cpp
    paged_world_test.cpp
    query_command_test.cpp
    query_test.cpp
    visibility_test.cpp)
target_link_libraries(test_managers PRIVATE nlohmann_json::nlohmann_json)
