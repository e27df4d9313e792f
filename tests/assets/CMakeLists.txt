osgserial_add_tests(assets
    georeference_test.cpp
    name_encoding_test.cpp
    named_files_test.cpp
    resolver_test.cpp
    roots_test.cpp
    tiles.cpp)
