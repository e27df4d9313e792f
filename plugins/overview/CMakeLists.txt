find_package(meshoptimizer REQUIRED)

osgserial_add_module(overview LIBRARIES meshoptimizer::meshoptimizer)
