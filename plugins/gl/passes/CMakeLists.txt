target_sources(osgserial_renderer PRIVATE
    effects.cpp
    extra_pass.cpp
    impostor_pictures.cpp
    impostors.cpp
    pass_states.cpp
    shadow_maps.cpp
    shadows.cpp
    vantage.cpp)
