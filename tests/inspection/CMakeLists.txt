find_package(nlohmann_json REQUIRED)

osgserial_add_tests(inspection CORPUS
    check_and_extract_test.cpp
    diff_command_test.cpp
    diff_render_test.cpp
    diff_test.cpp
    field_listing_test.cpp
    library_test.cpp
    picking_test.cpp
    reports_test.cpp
    spatial_test.cpp)
target_link_libraries(test_inspection PRIVATE nlohmann_json::nlohmann_json)
