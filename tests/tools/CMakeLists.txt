osgserial_add_tests(tools assets_test.cpp command_line_test.cpp convert_test.cpp)
