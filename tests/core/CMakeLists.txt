osgserial_add_tests(core pixel_layout_test.cpp)
