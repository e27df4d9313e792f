target_sources(osgserial_renderer PRIVATE sky_feature.cpp sky_meshes.cpp)
