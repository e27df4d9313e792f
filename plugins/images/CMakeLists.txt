find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

osgserial_add_module(images
    SOURCES bmp.cpp dds.cpp dds_formats.cpp gif.cpp image_file.cpp jpeg.cpp jpeg_orientation.cpp module.cpp pixels.cpp
        png.cpp sgi.cpp stb.cpp tga.cpp
    LIBRARIES JPEG::JPEG PNG::PNG)
target_include_directories(osgserial_images PRIVATE ..)
target_include_directories(osgserial_images SYSTEM PRIVATE ${STB_INCLUDE_DIR})

# For an index past the end of a BMP's palette, stb_image takes the colour from an uninitialised array.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-ftrivial-auto-var-init=pattern OSGSERIAL_HAS_AUTO_VAR_INIT)
if(OSGSERIAL_HAS_AUTO_VAR_INIT)
    set_source_files_properties(stb.cpp PROPERTIES COMPILE_OPTIONS -ftrivial-auto-var-init=pattern)
endif()
