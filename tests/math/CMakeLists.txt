osgserial_add_tests(math arithmetic_test.cpp)
