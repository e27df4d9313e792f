osgserial_add_tests(portals building.cpp files_test.cpp homes_test.cpp lights_test.cpp visibility_test.cpp)
