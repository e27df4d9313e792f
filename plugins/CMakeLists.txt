find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBDEFLATE REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(LIBZSTD REQUIRED IMPORTED_TARGET libzstd)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

# A plugin links only the core and libraries of its own.
function(osgserial_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 plugin "" "" "SOURCES;LIBRARIES")
    list(TRANSFORM plugin_SOURCES PREPEND ${name}/)
    add_library(osgserial_${name} OBJECT ${plugin_SOURCES})
    target_include_directories(osgserial_${name} PRIVATE .)
    target_link_libraries(osgserial_${name} PUBLIC osgserial_core PRIVATE ${plugin_LIBRARIES})
endfunction()

osgserial_add_plugin(osgb SOURCES binary_input.cpp binary_output.cpp osgb.cpp)
osgserial_add_plugin(osgt SOURCES osgt.cpp text_input.cpp text_output.cpp)
osgserial_add_plugin(osgx SOURCES osgx.cpp xml_input.cpp xml_output.cpp xml_syntax.cpp LIBRARIES pugixml::pugixml)
osgserial_add_plugin(zlib SOURCES zlib_compressor.cpp LIBRARIES PkgConfig::LIBDEFLATE)
osgserial_add_plugin(zstd SOURCES zstd_compressor.cpp LIBRARIES PkgConfig::LIBZSTD)
add_subdirectory(images)

# What programs and plugins link: one shared library, so that they all see the same classes.
add_library(osgserial SHARED built_in.cpp)
add_library(osgserial::osgserial ALIAS osgserial)
set_target_properties(osgserial PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(osgserial PUBLIC cxx_std_20)
target_include_directories(osgserial PRIVATE .)
foreach(folder libserial wrappers plugins)
    target_include_directories(osgserial PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${folder}/include>)
endforeach()
foreach(part core spatial assets wrappers osgb osgt osgx zlib zstd images)
    target_link_libraries(osgserial PRIVATE osgserial_${part})
endforeach()
# Calls within the library need no look-up at start-up.
target_link_options(osgserial PRIVATE LINKER:-Bsymbolic-functions)

osgserial_add_module(cipher SOURCES cipher/openssl.cpp LIBRARIES OpenSSL::Crypto)
add_subdirectory(gl)
