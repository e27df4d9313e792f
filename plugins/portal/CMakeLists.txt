# It sees only the public headers, like a plugin from elsewhere.
add_library(osgserial_portal OBJECT
    culling.cpp
    floor_plan.cpp
    locating.cpp
    manager_factory.cpp
    placed_figure.cpp
    portal_plugin.cpp
    residents.cpp
    sight.cpp
    viewpoint.cpp
    zones.cpp)
target_compile_features(osgserial_portal PRIVATE cxx_std_20)
target_include_directories(osgserial_portal
    PRIVATE .. ../include ${PROJECT_SOURCE_DIR}/libserial/include ${PROJECT_SOURCE_DIR}/wrappers/include)
target_link_libraries(osgserial PRIVATE osgserial_portal)
