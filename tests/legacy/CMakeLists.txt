osgserial_add_tests(legacy CORPUS damage_test.cpp reading_test.cpp real_osg_test.cpp terrain_test.cpp writing_test.cpp
    ../wrappers/random_graph.cpp)
