pkg_check_modules(ASSIMP REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(LIBDEFLATE REQUIRED IMPORTED_TARGET libdeflate)

osgserial_add_module(assimp LIBRARIES osgserial_exchange PkgConfig::ASSIMP PkgConfig::LIBDEFLATE pugixml::pugixml)
