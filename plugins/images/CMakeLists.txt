find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

add_library(osgserial_images OBJECT
    bmp.cpp
    dds.cpp
    dds_formats.cpp
    gif.cpp
    image_file.cpp
    images.cpp
    jpeg.cpp
    jpeg_orientation.cpp
    pixels.cpp
    png.cpp
    sgi.cpp
    stb.cpp
    tga.cpp)
target_include_directories(osgserial_images PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/..>)
target_include_directories(osgserial_images SYSTEM PRIVATE ${STB_INCLUDE_DIR})
target_link_libraries(osgserial_images PUBLIC osgserial_core PRIVATE JPEG::JPEG PNG::PNG)

# For an index past the end of a BMP's palette, stb_image takes the colour from an uninitialised array.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-ftrivial-auto-var-init=pattern OSGSERIAL_HAS_AUTO_VAR_INIT)
if(OSGSERIAL_HAS_AUTO_VAR_INIT)
    set_source_files_properties(stb.cpp PROPERTIES COMPILE_OPTIONS -ftrivial-auto-var-init=pattern)
endif()
