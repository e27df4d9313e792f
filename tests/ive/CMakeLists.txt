osgserial_add_tests(ive CORPUS command_test.cpp damage_test.cpp ive_file.cpp reading_test.cpp real_osg_test.cpp samples.cpp)
