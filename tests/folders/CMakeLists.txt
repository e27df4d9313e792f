osgserial_add_tests(folders CORPUS
    choosing_test.cpp
    conversion_test.cpp
    exactly_once_test.cpp
    killing_test.cpp
    library_test.cpp
    long_runs_test.cpp
    references_test.cpp
    replacing_test.cpp
    sealed_folder_test.cpp
    survey_reports_test.cpp
    surveys.cpp)

add_library(interposer MODULE interposer.cpp)
set_target_properties(interposer PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(interposer PRIVATE ${CMAKE_DL_LIBS})
add_dependencies(test_folders interposer convert-folder)
target_compile_definitions(test_folders PRIVATE
    OSGSERIAL_INTERPOSER="$<TARGET_FILE:interposer>" OSGSERIAL_CONVERT_FOLDER="$<TARGET_FILE:convert-folder>")
