find_package(Catch2 REQUIRED)
include(Catch)

set(OSGSERIAL_CORPUS ${PROJECT_SOURCE_DIR}/../shared/corpus CACHE PATH "Real scenes to test with, if they are there")
cmake_path(NORMAL_PATH OSGSERIAL_CORPUS)

# The tests spend their time in the library, so they are built for a short compile.
add_compile_options(-O0)

add_library(osgserial_test_support STATIC support/main.cpp support/scenes.cpp support/system.cpp)
target_include_directories(osgserial_test_support PUBLIC .)
target_link_libraries(osgserial_test_support
    PUBLIC osgserial_internal survey_generator
        $<IF:$<VERSION_LESS:${Catch2_VERSION},3>,Catch2::Catch2,Catch2::Catch2WithMain>)
set_property(SOURCE support/system.cpp PROPERTY COMPILE_DEFINITIONS
    OSGSERIAL_BIN_FOLDER="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
    OSGSERIAL_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
    OSGSERIAL_CORPUS_FOLDER="${OSGSERIAL_CORPUS}")

# One program for each folder of tests. CORPUS says that some are tagged [corpus]; without the corpus, those are
# reported as not run.
function(osgserial_add_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 tests CORPUS "" "")
    add_executable(test_${name} ${tests_UNPARSED_ARGUMENTS})
    target_link_libraries(test_${name} PRIVATE osgserial_test_support)
    add_dependencies(test_${name} osgserial_cli)
    set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    set(properties TIMEOUT 300)
    catch_discover_tests(test_${name} TEST_PREFIX "${name}: " TEST_SPEC "~[corpus]" PROPERTIES ${properties})
    if(NOT IS_DIRECTORY ${OSGSERIAL_CORPUS})
        list(APPEND properties DISABLED ON)
    endif()
    if(tests_CORPUS)
        catch_discover_tests(test_${name} TEST_PREFIX "${name} (corpus): " TEST_SPEC "[corpus]" PROPERTIES ${properties})
    endif()
endfunction()

add_subdirectory(math)
add_subdirectory(platform)
add_subdirectory(core)
add_subdirectory(plugins)
add_subdirectory(wrappers)
add_subdirectory(tools)
add_subdirectory(assets)
add_subdirectory(inspection)
add_subdirectory(editing)
add_subdirectory(exchange)
add_subdirectory(extending)
add_subdirectory(folders)
add_subdirectory(threads)
add_subdirectory(legacy)
add_subdirectory(ive)
add_subdirectory(protection)
add_subdirectory(rendering)
add_subdirectory(animation)
add_subdirectory(descriptions)
add_subdirectory(lettering)
add_subdirectory(managers)
add_subdirectory(meaning)
add_subdirectory(paging)
add_subdirectory(passes)
add_subdirectory(portals)
add_subdirectory(terrain)
add_subdirectory(tilesets)
add_subdirectory(adapter)
add_subdirectory(benchmarks)
if(OSGSERIAL_BUILD_VIEWER)
    add_subdirectory(viewer)
endif()
