find_package(FastFloat REQUIRED)

osgserial_add_module(obj
    SOURCES batch.cpp material_library.cpp module.cpp polygons.cpp reader.cpp statements.cpp writer.cpp
    LIBRARIES osgserial_exchange FastFloat::fast_float)
