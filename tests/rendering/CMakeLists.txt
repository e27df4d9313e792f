# For all tests that look at pictures: #include "rendering/studio.h".
add_library(test_studio STATIC studio.cpp)
target_include_directories(test_studio PUBLIC ${PROJECT_SOURCE_DIR}/plugins ${PROJECT_SOURCE_DIR}/plugins/gl)
target_link_libraries(test_studio PUBLIC osgserial_test_support)

osgserial_add_tests(rendering CORPUS
    bad_content_test.cpp
    camera_path_test.cpp
    fair_test.cpp
    geometry_drawing_test.cpp
    managed_drawing_test.cpp
    ../portals/building.cpp
    node_drawing_test.cpp
    pixel_formats_test.cpp
    render_call_test.cpp
    render_command_test.cpp
    state_drawing_test.cpp
    ../wrappers/random_graph.cpp
    tessellation_test.cpp
    texturing_test.cpp)
target_link_libraries(test_rendering PRIVATE test_studio)
target_compile_definitions(test_rendering PRIVATE OSGSERIAL_WIND_PLUGIN="$<TARGET_FILE:wind_farm>")
add_dependencies(test_rendering wind_farm)
