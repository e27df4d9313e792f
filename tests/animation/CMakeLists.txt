osgserial_add_tests(animation CORPUS
    animated_drawing_test.cpp
    clips_test.cpp
    deformation_test.cpp
    joint_test.cpp
    light_point_test.cpp
    particle_drawing_test.cpp
    particle_forces_test.cpp
    animated_scenes.cpp
    sequence_test.cpp)
target_link_libraries(test_animation PRIVATE test_studio osgserial_renderer)
