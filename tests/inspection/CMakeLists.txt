osgserial_add_tests(inspection diff_command_test.cpp diff_test.cpp)
