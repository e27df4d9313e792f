pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)

osgserial_add_module(assimp
    SOURCES completeness.cpp guarded_import.cpp module.cpp reader.cpp writer.cpp
    LIBRARIES osgserial_exchange PkgConfig::ASSIMP)
