find_package(pugixml REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBDEFLATE REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(LIBZSTD REQUIRED IMPORTED_TARGET libzstd)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

# An encoding links only the core.
function(osgserial_add_encoding name)
    list(TRANSFORM ARGN PREPEND ${name}/)
    add_library(osgserial_${name} OBJECT ${ARGN})
    target_include_directories(osgserial_${name} PRIVATE .)
    target_link_libraries(osgserial_${name} PUBLIC osgserial_core)
endfunction()

osgserial_add_encoding(osgb binary_input.cpp binary_output.cpp osgb.cpp)
osgserial_add_encoding(osgt osgt.cpp text_input.cpp text_output.cpp)
osgserial_add_encoding(osgx osgx.cpp xml_output.cpp xml_syntax.cpp)

# Under sanitizers, optimising these saves the tests more time than it costs. For the rest it does not.
foreach(part core osgb osgt osgx)
    target_compile_options(osgserial_${part} PRIVATE ${OSGSERIAL_READER_FLAGS})
endforeach()

# What programs and plugins link: one shared library, so that they all see the same classes.
add_library(osgserial SHARED built_in.cpp exchange/formats.cpp images/images.cpp legacy/legacy_format.cpp module_compressors.cpp
    sky/sky_wrapper.cpp)
set_target_properties(osgserial PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(osgserial PUBLIC cxx_std_20)
target_include_directories(osgserial PRIVATE .)
foreach(folder libserial wrappers plugins)
    target_include_directories(osgserial PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/${folder}/include>)
endforeach()
foreach(part core spatial assets wrappers osgb osgt osgx)
    target_link_libraries(osgserial PRIVATE osgserial_${part})
endforeach()
# What the library uses of itself needs no look-up at start-up.
target_link_options(osgserial PRIVATE LINKER:-Bsymbolic)
# The wrappers' tables hold thousands of pointers, which load faster in the packed form.
include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:-z,pack-relative-relocs,--fatal-warnings OSGSERIAL_CAN_PACK_RELOCATIONS)
if(OSGSERIAL_CAN_PACK_RELOCATIONS)
    target_link_options(osgserial PRIVATE LINKER:-z,pack-relative-relocs)
endif()

# A program in the same build needs the modules built too. They link the library, so that cannot ask for them itself.
add_library(osgserial_with_modules INTERFACE)
target_link_libraries(osgserial_with_modules INTERFACE osgserial)
add_dependencies(osgserial_with_modules osgserial_modules)
add_library(osgserial::osgserial ALIAS osgserial_with_modules)

osgserial_add_module(cipher SOURCES cipher/openssl.cpp LIBRARIES OpenSSL::Crypto)
osgserial_add_module(xml SOURCES osgx/module.cpp osgx/xml_input.cpp LIBRARIES pugixml::pugixml)
osgserial_add_module(zlib SOURCES zlib/libdeflate.cpp LIBRARIES PkgConfig::LIBDEFLATE)
osgserial_add_module(zstd SOURCES zstd/libzstd.cpp LIBRARIES PkgConfig::LIBZSTD)
foreach(module xml zlib zstd)
    target_include_directories(osgserial_${module} PRIVATE .)
endforeach()
foreach(folder images octree portal terrain)
    add_subdirectory(${folder})
endforeach()
if(OSGSERIAL_BUILD_EXCHANGE OR with_command)
    foreach(folder exchange assimp gltf legacy obj)
        add_subdirectory(${folder})
    endforeach()
endif()
if(with_command)
    add_subdirectory(edit)
    add_subdirectory(gl)
endif()
