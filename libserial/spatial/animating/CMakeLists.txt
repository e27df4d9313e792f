target_sources(osgserial_spatial PRIVATE
    animator.cpp
    curves.cpp
    deformed_mesh.cpp
    flip_book.cpp
    joint_motion.cpp
    path_motion.cpp
    playlist.cpp
    posed_state.cpp
    puppet.cpp
    skinning.cpp
    updaters.cpp)
