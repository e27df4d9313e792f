find_package(pugixml REQUIRED)
find_package(tsl-robin-map REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_library(SQUISH_LIBRARY squish REQUIRED)

# Built into the library.
osgserial_add_part(encodings/osgb USES core)
osgserial_add_part(encodings/osgt USES core)
osgserial_add_part(managers/octree USES spatial)
osgserial_add_part(managers/portal USES inspect wrappers)
osgserial_add_part(managers/terrain USES libserial wrappers)
osgserial_add_part(sky USES scene)
add_subdirectory(encodings/osgx)

# Under sanitizers, optimising these saves the tests more time than it costs. For the rest it does not.
foreach(encoding osgb osgt osgx)
    target_compile_options(osgserial_${encoding}_part PRIVATE ${OSGSERIAL_READER_FLAGS})
endforeach()

# The standard registry, with the names and signatures of what lies in modules.
osgserial_add_part(. USES libserial wrappers sky
    SOURCES built_in.cpp compressors/module_compressors.cpp formats/exchange/formats.cpp formats/ive/ive_format.cpp
        formats/legacy/legacy_format.cpp formats/tiles/tiles_formats.cpp images/images.cpp)

osgserial_add_module(cipher SOURCES cipher/openssl.cpp LIBRARIES OpenSSL::Crypto)
osgserial_add_module(blocks SOURCES blocks/bc7.cpp blocks/module.cpp blocks/rgtc.cpp LIBRARIES ${SQUISH_LIBRARY})
add_subdirectory(compressors)
add_subdirectory(images)
add_subdirectory(proj)
if(OSGSERIAL_BUILD_EXCHANGE OR with_command)
    foreach(format exchange assimp gltf ive legacy obj ply stl tiles)
        add_subdirectory(formats/${format})
    endforeach()
endif()
if(with_command)
    add_subdirectory(edit)
    add_subdirectory(gl)
    add_subdirectory(overview)
endif()
if(OSGSERIAL_BUILD_ADAPTER)
    add_subdirectory(adapter)
endif()
