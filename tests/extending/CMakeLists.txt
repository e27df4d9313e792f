osgserial_add_tests(extending changing_class_test.cpp custom_class_test.cpp forwarding_iterator_test.cpp
    value_fields_test.cpp plugin_test.cpp registration_test.cpp)
target_include_directories(test_extending PRIVATE ${PROJECT_SOURCE_DIR}/samples)
target_compile_definitions(test_extending PRIVATE OSGSERIAL_LIBRARY_FOLDER="${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")

add_library(faulty_plugin MODULE faulty_plugin.cpp)
target_link_libraries(faulty_plugin PRIVATE osgserial)
add_dependencies(test_extending faulty_plugin harbor survey_formats zero_runs)

# A test that is a shell script. It is reported as not run unless all that it NEEDS was found.
function(osgserial_add_script_test claim script)
    cmake_parse_arguments(PARSE_ARGV 2 test "" "" "ARGUMENTS;NEEDS;PROPERTIES")
    set(name "extending: ${claim}")
    add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/scripts/${script} ${test_ARGUMENTS})
    set(environment
        "SOURCE=${PROJECT_SOURCE_DIR}" "BUILD=${PROJECT_BINARY_DIR}" "LIBDIR=${CMAKE_INSTALL_LIBDIR}"
        "CMAKE=${CMAKE_COMMAND}" "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
        "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" ${test_PROPERTIES})
    foreach(needed IN LISTS test_NEEDS)
        if(NOT ${needed})
            set_tests_properties(${name} PROPERTIES DISABLED ON)
        endif()
    endforeach()
endfunction()

find_package(PkgConfig REQUIRED)
pkg_check_modules(OSG QUIET IMPORTED_TARGET openscenegraph-osgDB)
if(OSG_FOUND)
    add_executable(osg_harbor osg_harbor.cpp)
    target_link_libraries(osg_harbor PRIVATE PkgConfig::OSG)
    set_target_properties(osg_harbor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endif()
osgserial_add_script_test("OpenSceneGraph and osgserial read each other's custom classes" real-osg.sh NEEDS OSG_FOUND)
osgserial_add_script_test("every link in the docs leads to its file and heading" links.sh)
osgserial_add_script_test("every code sample in the docs compiles" doc-samples.sh)
osgserial_add_script_test("every code sample for OpenSceneGraph compiles" doc-samples.sh
    ARGUMENTS --osg ${OSG_CFLAGS} NEEDS OSG_FOUND)
foreach(guide convert compress-and-encrypt preview survey-to-web-map)
    osgserial_add_script_test("the guide ${guide} works as printed" guide.sh ARGUMENTS ${guide})
endforeach()
osgserial_add_script_test("each mistake in a wrapper is one compile error" wrong-wrappers.sh)

# The scripts build this outside the project; the target gives clang-tidy its flags.
add_library(consumer_for_lint OBJECT EXCLUDE_FROM_ALL consumer/main.cpp)
target_link_libraries(consumer_for_lint PRIVATE osgserial)

find_package(Git QUIET)
osgserial_add_script_test("FetchContent brings only the library and none of its flags" fetch-content.sh NEEDS Git_FOUND)
osgserial_add_script_test("a program built through FetchContent converts" fetch-content.sh
    ARGUMENTS --build NEEDS Git_FOUND PROPERTIES LABELS slow)

if(NOT OSGSERIAL_INSTALL)
    return()
endif()

foreach(program dpkg-shlibdeps fish groff zsh)
    find_program(${program}_PROGRAM ${program})
endforeach()

# Installing and packing both write the build folder's list of installed files.
set(installs RESOURCE_LOCK install_manifest)
osgserial_add_script_test("the Debian package names its dependencies and converts" debian-package.sh
    ARGUMENTS ${CMAKE_CPACK_COMMAND} NEEDS dpkg-shlibdeps_PROGRAM PROJECT_IS_TOP_LEVEL PROPERTIES ${installs})
osgserial_add_script_test("an installed prefix still works after it is moved" install.sh
    PROPERTIES FIXTURES_SETUP prefix ${installs})
osgserial_add_script_test("the prefix is removed" install.sh ARGUMENTS --remove PROPERTIES FIXTURES_CLEANUP prefix)

set(installed PROPERTIES FIXTURES_REQUIRED prefix)
osgserial_add_script_test("the guide to your own types works as printed" types-guide.sh ${installed})
osgserial_add_script_test("the archive sample builds on its own" archive.sh ${installed})
osgserial_add_script_test("the custom-compressor sample builds on its own" custom-compressor.sh ${installed})
osgserial_add_script_test("the custom-drawing sample builds on its own" custom-drawing.sh ${installed})
osgserial_add_script_test("the custom-format sample builds on its own" custom-format.sh ${installed})
osgserial_add_script_test("the custom-node sample builds on its own and works as documented" custom-node.sh ${installed})
osgserial_add_script_test("the event-handler sample builds on its own" event-handler.sh ${installed})
osgserial_add_script_test("the survey-report sample builds on its own" survey-report.sh ${installed})
osgserial_add_script_test("each installed header compiles by itself" headers.sh ${installed})
osgserial_add_script_test("a program built through pkg-config converts" pkg-config.sh ${installed})
osgserial_add_script_test("the manual page has every option" manual-page.sh NEEDS groff_PROGRAM ${installed})
osgserial_add_script_test("bash completes commands and options" completion.sh ARGUMENTS bash ${installed})
foreach(shell fish zsh)
    osgserial_add_script_test("${shell} completes commands and options" completion.sh
        ARGUMENTS ${shell} NEEDS ${shell}_PROGRAM ${installed})
endforeach()
