target_sources(osgserial_spatial PRIVATE
    path_motion.cpp)
