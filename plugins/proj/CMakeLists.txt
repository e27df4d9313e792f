pkg_check_modules(PROJ REQUIRED IMPORTED_TARGET proj>=9.1)

osgserial_add_module(proj LIBRARIES PkgConfig::PROJ)
