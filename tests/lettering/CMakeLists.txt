osgserial_add_tests(lettering
    sky_test.cpp)
target_link_libraries(test_lettering PRIVATE test_studio)
