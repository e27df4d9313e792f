osgserial_add_tests(rendering CORPUS
    bad_content_test.cpp
    geometry_drawing_test.cpp
    node_drawing_test.cpp
    render_command_test.cpp
    state_drawing_test.cpp
    studio.cpp
    ../wrappers/random_graph.cpp
    tessellation_test.cpp
    texturing_test.cpp)
target_include_directories(test_rendering PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
target_compile_definitions(test_rendering PRIVATE OSGSERIAL_WIND_PLUGIN="$<TARGET_FILE:wind_farm>")
add_dependencies(test_rendering wind_farm)
