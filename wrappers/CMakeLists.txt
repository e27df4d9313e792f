add_library(osgserial_wrappers OBJECT
    osg/arrays.cpp
    osg/behaviours.cpp
    osg/buffers.cpp
    osg/cameras.cpp
    osg/fragment_state.cpp
    osg/geometry.cpp
    osg/images.cpp
    osg/indirect_draws.cpp
    osg/lighting.cpp
    osg/nodes.cpp
    osg/objects.cpp
    osg/old_style_arrays.cpp
    osg/old_style_primitive_sets.cpp
    osg/primitive_sets.cpp
    osg/raster_state.cpp
    osg/selectors.cpp
    osg/shaders.cpp
    osg/shapes.cpp
    osg/special_nodes.cpp
    osg/state_sets.cpp
    osg/texture_state.cpp
    osg/textures.cpp
    osg/transforms.cpp
    osg/uniforms.cpp
    osg/value_objects.cpp
    osgAnimation/animations.cpp
    osgAnimation/deformation.cpp
    osgAnimation/updaters.cpp
    osgFX/effects.cpp
    osgGA/events.cpp
    osgManipulator/draggers.cpp
    osgParticle/emission.cpp
    osgParticle/operators.cpp
    osgParticle/systems.cpp
    osgShadow/techniques.cpp
    osgSim/databases.cpp
    osgSim/figures.cpp
    osgSim/light_points.cpp
    osgTerrain/terrain.cpp
    osgText/text.cpp
    osgUI/widgets.cpp
    osgUtil/visitors.cpp
    osgViewer/displays.cpp
    osgVolume/properties.cpp
    osgVolume/volumes.cpp
    standard_wrappers.cpp)
target_include_directories(osgserial_wrappers PUBLIC include PRIVATE .)
target_link_libraries(osgserial_wrappers PUBLIC osgserial_scene)

# OpenSceneGraph's namespaces repeat each other's names, so a batch holds only one of them.
set_target_properties(osgserial_wrappers PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources osgserial_wrappers SOURCES)
foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    if(folder)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${folder})
    endif()
endforeach()
