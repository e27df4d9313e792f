find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBGCRYPT REQUIRED IMPORTED_TARGET libgcrypt)

osgserial_add_tests(protection compression_test.cpp encryption_test.cpp fuzz_findings_test.cpp secrets_test.cpp limits_test.cpp
    write_back_test.cpp)
target_link_libraries(test_protection PRIVATE PkgConfig::LIBGCRYPT)
