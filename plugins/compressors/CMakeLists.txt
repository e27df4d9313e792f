pkg_check_modules(LIBDEFLATE REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(LIBZSTD REQUIRED IMPORTED_TARGET libzstd)

osgserial_add_module(zlib SOURCES libdeflate.cpp LIBRARIES PkgConfig::LIBDEFLATE)
osgserial_add_module(zstd SOURCES libzstd.cpp LIBRARIES PkgConfig::LIBZSTD)
