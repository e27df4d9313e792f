find_package(FastFloat REQUIRED)

osgserial_add_module(obj LIBRARIES osgserial_exchange FastFloat::fast_float)
