find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

osgserial_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} EXCEPT "/tools/(manual|viewer)/")
add_executable(osgserial_cli ${sources})
# The viewer and the manual take all objects but main's, and the other two have libraries that are slow to compile.
set_source_files_properties(cli/main.cpp cli/command_line.cpp cli/json.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(osgserial_cli PRIVATE . ../plugins)
add_dependencies(osgserial_cli osgserial_modules)
set_target_properties(osgserial_cli PROPERTIES OUTPUT_NAME osgserial)
target_link_libraries(osgserial_cli PRIVATE osgserial_internal CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)

if(OSGSERIAL_BUILD_VIEWER)
    add_subdirectory(viewer)
endif()
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    add_subdirectory(manual)
endif()
