target_sources(osgserial_renderer PRIVATE
    ../drawing/attachments.cpp
    ../drawing/shading.cpp
    ../drawing/targets.cpp
    effects.cpp
    extra_pass.cpp
    impostor_pictures.cpp
    impostors.cpp
    pass_states.cpp
    shadow_maps.cpp
    shadows.cpp
    vantage.cpp)
