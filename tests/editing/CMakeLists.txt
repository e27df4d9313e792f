osgserial_add_tests(editing CORPUS
    atlas_test.cpp
    exchange_test.cpp
    field_access_test.cpp
    levels_test.cpp
    meshes_test.cpp
    named_edits_test.cpp
    optimize_test.cpp
    osgconv_test.cpp
    pictures_test.cpp
    placing_test.cpp
    reprojection_test.cpp
    support.cpp
    textures_test.cpp
    ../wrappers/random_graph.cpp)
