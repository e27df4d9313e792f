find_package(glfw3 3.3 REQUIRED)
find_package(Fontconfig REQUIRED)
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui>=1.86)

# What needs no window.
osgserial_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/model)
add_library(osgserial_viewer_model STATIC ${sources})
target_link_libraries(osgserial_viewer_model PUBLIC osgserial_tool_support PRIVATE Threads::Threads)

# It lies beside the modules, where `osgserial view` starts it.
osgserial_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} EXCEPT /viewer/model/)
add_executable(osgserial_viewer ${sources})
set_target_properties(osgserial_viewer PROPERTIES
    OUTPUT_NAME viewer RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/osgserial INSTALL_RPATH $ORIGIN/..)
target_compile_definitions(osgserial_viewer PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(osgserial_viewer PRIVATE osgserial_viewer_model glfw Fontconfig::Fontconfig PkgConfig::EPOXY PkgConfig::IMGUI)

if(OSGSERIAL_INSTALL)
    install(TARGETS osgserial_viewer DESTINATION ${CMAKE_INSTALL_LIBDIR}/osgserial COMPONENT viewer)
endif()
