find_package(glfw3 3.3 REQUIRED)
find_package(Fontconfig REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui>=1.86)

# What needs no window, with the command's own code for options, reading and describing.
add_library(osgserial_viewer_model STATIC
    model/figures.cpp
    model/file_watch.cpp
    model/navigator.cpp
    model/orbit_camera.cpp
    model/plugin_handlers.cpp
    model/preview.cpp
    model/probing.cpp
    model/scene_file.cpp
    model/scene_tree.cpp
    model/solids.cpp
    model/visibility_edits.cpp
    model/walker.cpp
    model/workspace.cpp
    "$<FILTER:$<TARGET_OBJECTS:osgserial_cli>,EXCLUDE,/main[.]cpp[.]o$>")
target_include_directories(osgserial_viewer_model PUBLIC ..)
get_target_property(libraries osgserial_cli LINK_LIBRARIES)
target_link_libraries(osgserial_viewer_model PUBLIC osgserial_renderer PRIVATE ${libraries})
add_dependencies(osgserial_viewer_model osgserial_cli)

# It lies beside the modules, where `osgserial view` starts it.
add_executable(osgserial_viewer
    file_actions.cpp
    main.cpp
    menus.cpp
    ui/actions.cpp
    ui/dialogs.cpp
    ui/fonts.cpp
    ui/graph_panel.cpp
    ui/gui.cpp
    ui/inspector_panel.cpp
    ui/key_names.cpp
    ui/overlays.cpp
    ui/picture_cache.cpp
    ui/theme.cpp
    ui/timeline_bar.cpp
    ui/viewport.cpp
    ui/widgets.cpp
    ui/window.cpp
    viewer.cpp)
set_target_properties(osgserial_viewer PROPERTIES
    OUTPUT_NAME viewer RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/osgserial INSTALL_RPATH $ORIGIN/..)
target_compile_definitions(osgserial_viewer PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(osgserial_viewer PRIVATE osgserial_viewer_model glfw Fontconfig::Fontconfig PkgConfig::IMGUI)

if(OSGSERIAL_INSTALL)
    include(GNUInstallDirs)
    install(TARGETS osgserial_viewer DESTINATION ${CMAKE_INSTALL_LIBDIR}/osgserial COMPONENT viewer)
endif()
