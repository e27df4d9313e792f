osgserial_add_tests(tilesets
    reading_test.cpp
)
