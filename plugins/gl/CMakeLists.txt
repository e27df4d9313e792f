pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)
pkg_check_modules(FONT_LIBRARIES REQUIRED IMPORTED_TARGET fontconfig freetype2)
pkg_check_modules(GLU REQUIRED glu)

# A library of its own, so that tests can reach inside.
osgserial_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} EXCEPT "/text/fonts/|/headless_context.cpp|/module.cpp")
add_library(osgserial_renderer STATIC ${sources})
target_include_directories(osgserial_renderer PUBLIC .)
target_link_libraries(osgserial_renderer PUBLIC osgserial_internal PkgConfig::EPOXY)

osgserial_add_module(gl SOURCES headless_context.cpp module.cpp LIBRARIES osgserial_renderer Threads::Threads)

osgserial_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/text/fonts)
osgserial_add_module(fonts SOURCES ${sources} LIBRARIES PkgConfig::FONT_LIBRARIES ${CMAKE_DL_LIBS})
target_include_directories(osgserial_fonts PRIVATE ${GLU_INCLUDE_DIRS})
