osgserial_add_tests(index index_test.cpp overview_test.cpp)

if(TARGET osg_paging)
    add_executable(osg_census osg_census.cpp)
    target_link_libraries(osg_census PRIVATE osg_paging)
    set_target_properties(osg_census PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_dependencies(test_index osg_census)
endif()
set(claim "index: OpenSceneGraph pages in every root of an index")
add_test(NAME ${claim} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/real-osg.sh
    $<TARGET_FILE:osgserial_cli> ${CMAKE_CURRENT_BINARY_DIR}/osg_census ${PROJECT_SOURCE_DIR}/samples/survey)
if(NOT TARGET osg_paging)
    set_tests_properties(${claim} PROPERTIES DISABLED ON)
endif()
