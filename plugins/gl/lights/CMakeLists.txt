target_sources(osgserial_renderer PRIVATE light_points.cpp sectors.cpp)
