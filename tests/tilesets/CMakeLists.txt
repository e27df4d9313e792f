osgserial_add_tests(tilesets
    reading_content_test.cpp
    reading_conversion_test.cpp
    reading_support.cpp
    reading_test.cpp
    writing_job_test.cpp
    writing_support.cpp
    writing_tree_test.cpp
)
find_package(nlohmann_json REQUIRED)
target_link_libraries(test_tilesets PRIVATE nlohmann_json::nlohmann_json)
