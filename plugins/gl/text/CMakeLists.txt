target_sources(osgserial_renderer PRIVATE
    fading.cpp
    font_shelf.cpp
    glyph_atlas.cpp
    text_feature.cpp
    text_meshes.cpp
    text_placement.cpp
    text_states.cpp
    typesetting.cpp)

pkg_check_modules(FONT_LIBRARIES REQUIRED IMPORTED_TARGET fontconfig freetype2)
pkg_check_modules(GLU REQUIRED glu)
osgserial_add_module(fonts
    SOURCES fonts/freetype_face.cpp fonts/module.cpp fonts/polygons.cpp
    LIBRARIES PkgConfig::FONT_LIBRARIES ${CMAKE_DL_LIBS})
target_include_directories(osgserial_fonts PRIVATE ../.. ${GLU_INCLUDE_DIRS})
