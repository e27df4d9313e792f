osgserial_add_tests(viewer
    camera_test.cpp
    desktop.cpp
    ground_test.cpp
    handler_test.cpp
    map_test.cpp
    navigation_test.cpp
    preview_test.cpp
    probing_test.cpp
    scene_tree_test.cpp
    window_test.cpp
    workspace_test.cpp)
target_link_libraries(test_viewer PRIVATE osgserial_viewer_model)
target_compile_definitions(test_viewer PRIVATE OSGSERIAL_TURNTABLE_PLUGIN="$<TARGET_FILE:turntable>")
add_dependencies(test_viewer osgserial_viewer turntable)
