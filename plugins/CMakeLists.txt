find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBDEFLATE REQUIRED IMPORTED_TARGET libdeflate)

# A plugin links only the core and libraries of its own.
function(osgserial_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 plugin "" "" "SOURCES;LIBRARIES")
    list(TRANSFORM plugin_SOURCES PREPEND ${name}/)
    add_library(osgserial_${name} STATIC ${plugin_SOURCES})
    target_include_directories(osgserial_${name} PRIVATE .)
    target_link_libraries(osgserial_${name} PUBLIC osgserial_core PRIVATE ${plugin_LIBRARIES})
endfunction()

osgserial_add_plugin(osgb SOURCES binary_input.cpp binary_output.cpp osgb.cpp)
osgserial_add_plugin(osgt SOURCES osgt.cpp text_input.cpp text_output.cpp)
osgserial_add_plugin(osgx SOURCES osgx.cpp xml_input.cpp xml_output.cpp xml_syntax.cpp LIBRARIES pugixml::pugixml)
osgserial_add_plugin(zlib SOURCES zlib_compressor.cpp LIBRARIES PkgConfig::LIBDEFLATE)
add_subdirectory(images)

# What programs link: the library with everything that is built in.
add_library(osgserial STATIC built_in.cpp)
add_library(osgserial::osgserial ALIAS osgserial)
target_include_directories(osgserial PUBLIC include PRIVATE .)
target_link_libraries(osgserial
    PUBLIC osgserial_assets osgserial_spatial osgserial_wrappers
    PRIVATE osgserial_images osgserial_osgb osgserial_osgt osgserial_osgx osgserial_zlib)
