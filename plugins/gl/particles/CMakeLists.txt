target_sources(osgserial_renderer PRIVATE
    anchor.cpp
    domains.cpp
    effect_parts.cpp
    effect_state.cpp
    emission.cpp
    forces.cpp
    particle_feature.cpp
    particle_works.cpp
    precipitation.cpp
    simulation.cpp
    sprite_mesh.cpp
    sprites.cpp)
