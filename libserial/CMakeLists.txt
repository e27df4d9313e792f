find_package(dragonbox REQUIRED)
find_package(FastFloat REQUIRED)
find_package(tsl-robin-map REQUIRED)

# What programs and plugins link: one shared library, so that they all see the same classes.
add_library(osgserial SHARED)
set_target_properties(osgserial PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_compile_features(osgserial PUBLIC cxx_std_20)
# What the library uses of itself needs no look-up at start-up.
target_link_options(osgserial PRIVATE LINKER:-Bsymbolic LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
# The wrappers' tables hold thousands of pointers, which load faster in the packed form.
include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:-z,pack-relative-relocs,--fatal-warnings OSGSERIAL_CAN_PACK_RELOCATIONS)
if(OSGSERIAL_CAN_PACK_RELOCATIONS)
    target_link_options(osgserial PRIVATE LINKER:-z,pack-relative-relocs)
endif()

# The same with the internal headers, for modules and tests.
add_library(osgserial_internal INTERFACE)
target_link_libraries(osgserial_internal INTERFACE osgserial)

# A program in the same build needs the modules built too. They link the library, so that cannot ask for them itself.
add_custom_target(osgserial_modules ALL)
add_library(osgserial_with_modules INTERFACE)
target_link_libraries(osgserial_with_modules INTERFACE osgserial)
add_dependencies(osgserial_with_modules osgserial_modules)
add_library(osgserial::osgserial ALIAS osgserial_with_modules)

osgserial_add_part(math)

osgserial_add_part(platform LIBRARIES Threads::Threads ${CMAKE_DL_LIBS})

osgserial_add_part(core USES math platform LIBRARIES dragonbox::dragonbox FastFloat::fast_float tsl::robin_map)
set_source_files_properties(core/model/versions.cpp PROPERTIES COMPILE_DEFINITIONS OSGSERIAL_VERSION="${PROJECT_VERSION}")
target_compile_options(osgserial_core_part PRIVATE ${OSGSERIAL_READER_FLAGS})

osgserial_add_part(scene USES core)

osgserial_add_part(meaning USES scene LIBRARIES tsl::robin_map)

osgserial_add_part(assets USES meaning)

osgserial_add_part(spatial USES assets)

osgserial_add_part(inspect USES spatial)

osgserial_add_part(rendering USES spatial)

osgserial_add_part(editing USES assets)

osgserial_add_part(folders USES editing)

# The front door, osgserial.h.
osgserial_add_part(. USES inspect rendering folders SOURCES osgserial.cpp)
