osgserial_add_tests(descriptions behaviour_test.cpp description_text_test.cpp storage_test.cpp)

find_package(PkgConfig REQUIRED)
pkg_check_modules(OSG QUIET IMPORTED_TARGET openscenegraph-osgDB)
set(claim "descriptions: described classes convert as OpenSceneGraph's own wrappers do")
add_test(NAME ${claim} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/real-osg.sh
    $<TARGET_FILE:osgserial_cli> ${CMAKE_CURRENT_BINARY_DIR}/osg_yard ${PROJECT_SOURCE_DIR}/tests/frozen/classes/1.classes)
if(OSG_FOUND)
    add_executable(osg_yard osg_yard.cpp)
    target_link_libraries(osg_yard PRIVATE PkgConfig::OSG)
    set_target_properties(osg_yard PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
else()
    set_tests_properties(${claim} PROPERTIES DISABLED ON)
endif()
