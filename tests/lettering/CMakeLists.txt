osgserial_add_tests(lettering
    appearance_test.cpp
    fonts_test.cpp
    layout_test.cpp
    letters.cpp
    sky_test.cpp)
target_link_libraries(test_lettering PRIVATE test_studio)
