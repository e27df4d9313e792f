# Independent judges of what we write.
find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)

osgserial_add_tests(plugins binary_test.cpp image_meaning_test.cpp images_test.cpp real_osg_test.cpp text_test.cpp
    tiff_test.cpp xml_test.cpp)
target_link_libraries(test_plugins PRIVATE EXPAT::EXPAT ZLIB::ZLIB)
