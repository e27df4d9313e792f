osgserial_add_tests(plugins images_test.cpp)
target_include_directories(test_plugins PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
