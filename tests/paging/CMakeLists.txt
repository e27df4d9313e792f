osgserial_add_tests(paging CORPUS
    finest_parts_test.cpp
    grid_test.cpp
    levels_test.cpp
    page_drawing_test.cpp
    survey_test.cpp
    worlds.cpp)
target_link_libraries(test_paging PRIVATE test_studio)
