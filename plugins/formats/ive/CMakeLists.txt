osgserial_add_module(ive EXCEPT ive_format.cpp)
