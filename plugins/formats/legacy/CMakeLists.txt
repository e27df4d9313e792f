osgserial_add_module(legacy EXCEPT legacy_format.cpp)
