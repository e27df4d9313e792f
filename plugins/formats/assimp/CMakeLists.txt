pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)

osgserial_add_module(assimp LIBRARIES osgserial_exchange PkgConfig::ASSIMP)
