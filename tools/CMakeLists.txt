find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_executable(osgserial_cli
    cli/command.cpp
    cli/command_line.cpp
    cli/commands.cpp
    cli/convert.cpp
    cli/diff.cpp
    cli/extensions.cpp
    cli/formats.cpp
    cli/json.cpp
    cli/main.cpp
    cli/scene_input.cpp
    cli/table.cpp
    cli/terminal.cpp)
set_target_properties(osgserial_cli PROPERTIES OUTPUT_NAME osgserial)
target_link_libraries(osgserial_cli PRIVATE osgserial CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    add_subdirectory(manual)
endif()
