# It sees only the public headers, like a plugin from elsewhere.
add_library(osgserial_portal OBJECT portal_plugin.cpp zones.cpp)
target_compile_features(osgserial_portal PRIVATE cxx_std_20)
target_include_directories(osgserial_portal
    PRIVATE .. ../include ${PROJECT_SOURCE_DIR}/libserial/include ${PROJECT_SOURCE_DIR}/wrappers/include)
target_link_libraries(osgserial PRIVATE osgserial_portal)
