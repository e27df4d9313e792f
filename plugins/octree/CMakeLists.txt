target_sources(osgserial PRIVATE octree.cpp)
