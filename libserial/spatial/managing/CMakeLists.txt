target_sources(osgserial_spatial PRIVATE
    contacts.cpp
    editing.cpp
    generic_manager.cpp
    instance_tree.cpp
    managed_scene.cpp
    moving.cpp
    node_record.cpp
    queries.cpp
    regions.cpp
    triangle_tree.cpp
    visibility.cpp)
