find_package(JPEG REQUIRED)
find_package(PNG REQUIRED)
find_package(TIFF REQUIRED)
find_library(WEBP_LIBRARY webp REQUIRED)
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

add_library(osgserial_image_files STATIC image_file.cpp pixels.cpp)
target_include_directories(osgserial_image_files PUBLIC .)
target_link_libraries(osgserial_image_files PUBLIC osgserial_internal)

osgserial_add_module(tiff
    SOURCES tiff/decoder.cpp tiff/open_tiff.cpp
    LIBRARIES osgserial_image_files TIFF::TIFF)

osgserial_add_module(images
    SOURCES bmp.cpp codecs.cpp dds.cpp dds_formats.cpp dds_upright.cpp gif.cpp jpeg.cpp jpeg_encoder.cpp module.cpp
        png.cpp pnm.cpp sgi.cpp stb.cpp tga.cpp tiff.cpp webp.cpp
    LIBRARIES osgserial_image_files JPEG::JPEG PNG::PNG ${WEBP_LIBRARY})
add_dependencies(osgserial_images osgserial_tiff)
target_include_directories(osgserial_images SYSTEM PRIVATE ${STB_INCLUDE_DIR})
