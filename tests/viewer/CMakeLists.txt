osgserial_add_tests(viewer
    camera_test.cpp
    desktop.cpp
    probing_test.cpp
    scene_tree_test.cpp
    window_test.cpp
    workspace_test.cpp)
target_link_libraries(test_viewer PRIVATE osgserial_viewer_model)
add_dependencies(test_viewer osgserial_viewer)
