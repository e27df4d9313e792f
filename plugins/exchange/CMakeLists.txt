find_library(SQUISH_LIBRARY squish REQUIRED)

# The way between a scene and a model, which each of the three modules holds a copy of.
add_library(osgserial_exchange STATIC
    flattening.cpp
    from_scene/clips.cpp
    from_scene/inherited_state.cpp
    from_scene/materials.cpp
    from_scene/mesh_of_geometry.cpp
    from_scene/model_of_scene.cpp
    from_scene/pictures.cpp
    from_scene/plain_pixels.cpp
    from_scene/shown_content.cpp
    from_scene/skins.cpp
    hints.cpp
    losses.cpp
    mesh.cpp
    model.cpp
    model_module.cpp
    neighbours.cpp
    pose.cpp
    to_scene/callbacks.cpp
    to_scene/document_of_model.cpp
    to_scene/drawables.cpp)
target_include_directories(osgserial_exchange PUBLIC ..)
target_link_libraries(osgserial_exchange PUBLIC osgserial PRIVATE ${SQUISH_LIBRARY})
