# It sees only the public headers, like a plugin from elsewhere.
add_library(osgserial_terrain OBJECT
    appearance.cpp
    building.cpp
    editor.cpp
    layout.cpp
    light_baker.cpp
    patch_mesh.cpp
    quadtree.cpp
    slots.cpp
    surface.cpp
    terrain_manager.cpp
    terrain_plugin.cpp
    terrain_shadows.cpp
    texels.cpp
    tile.cpp
    tile_files.cpp
    tile_maker.cpp
    world.cpp)
# One batch compiles in a fraction of the time of its sources.
set_target_properties(osgserial_terrain PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_include_directories(osgserial_terrain
    PRIVATE .. ../include ${PROJECT_SOURCE_DIR}/libserial/include ${PROJECT_SOURCE_DIR}/wrappers/include)
target_link_libraries(osgserial PRIVATE osgserial_terrain)
