pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)

# For programs with a context of their own, such as the viewer: #include "gl/renderer.h".
add_library(osgserial_renderer INTERFACE)
target_include_directories(osgserial_renderer INTERFACE ..)
target_link_libraries(osgserial_renderer INTERFACE osgserial PkgConfig::EPOXY)
