osgserial_add_tests(wrappers CORPUS catalogue_test.cpp fields_test.cpp old_releases_test.cpp property_test.cpp random_graph.cpp versions_test.cpp)
