find_package(FastFloat REQUIRED)

# The way between a scene and a model, which each model module holds a copy of.
osgserial_sources(sources ${CMAKE_CURRENT_SOURCE_DIR} EXCEPT /formats.cpp)
add_library(osgserial_exchange STATIC ${sources})
target_include_directories(osgserial_exchange PUBLIC include PRIVATE .)
target_link_libraries(osgserial_exchange PUBLIC osgserial_internal PRIVATE FastFloat::fast_float tsl::robin_map)
