find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

# These have libraries that are slow to compile.
set_source_files_properties(common/command_line.cpp cli/json.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# The options and the printing that the command and the viewer have in common. Like all in tools/, it sees only
# the public headers.
osgserial_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/common)
add_library(osgserial_tool_support STATIC ${sources})
target_include_directories(osgserial_tool_support PUBLIC .)
target_link_libraries(osgserial_tool_support PUBLIC osgserial::osgserial PRIVATE CLI11::CLI11 Threads::Threads)

# The table of commands, which the manual is written from too.
osgserial_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/cli EXCEPT /main[.]cpp)
add_library(osgserial_commands STATIC ${sources})
target_link_libraries(osgserial_commands PUBLIC osgserial_tool_support PRIVATE nlohmann_json::nlohmann_json)

add_executable(osgserial_cli cli/main.cpp)
set_target_properties(osgserial_cli PROPERTIES OUTPUT_NAME osgserial)
target_link_libraries(osgserial_cli PRIVATE osgserial_commands)

if(OSGSERIAL_BUILD_VIEWER)
    add_subdirectory(viewer)
endif()
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    add_subdirectory(manual)
endif()
