cmake_minimum_required(VERSION 3.22)
project(osgserial VERSION 0.1.0 DESCRIPTION "Reads and writes OpenSceneGraph files without OpenSceneGraph" LANGUAGES CXX)

option(OSGSERIAL_BUILD_TESTS "Build the tests and the samples" ${PROJECT_IS_TOP_LEVEL})
option(OSGSERIAL_WARNINGS_AS_ERRORS "Fail on any compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
if(PROJECT_IS_TOP_LEVEL)
    # -O3 takes longer to compile, mostly for the wrappers, which are tables.
    string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion $<$<BOOL:${OSGSERIAL_WARNINGS_AS_ERRORS}>:-Werror>)

add_subdirectory(libserial)
add_subdirectory(wrappers)
add_subdirectory(plugins)
add_subdirectory(tools)
if(OSGSERIAL_BUILD_TESTS)
    enable_testing()
    add_subdirectory(samples)
    add_subdirectory(tests)
endif()
