osgserial_add_tests(terrain
    building_test.cpp
    editing_test.cpp
    files_test.cpp
    ground_drawing_test.cpp
    ground_queries_test.cpp
    terrain_command_test.cpp
    worlds.cpp)
set_target_properties(test_terrain PROPERTIES UNITY_BUILD ON)
target_link_libraries(test_terrain PRIVATE test_studio)
add_dependencies(test_terrain landscape)
