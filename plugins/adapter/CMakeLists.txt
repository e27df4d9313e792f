# The only parts of osgserial that link OpenSceneGraph. They are installed as the component `adapter`.
pkg_check_modules(OSG_SDK QUIET IMPORTED_TARGET GLOBAL openscenegraph-osgDB>=3.6 openscenegraph-osgText)
if(NOT OSG_SDK_FOUND)
    message(STATUS "OpenSceneGraph 3.6 is not installed, so the adapter is not built")
    return()
endif()

# Asking OpenSceneGraph about its wrappers, which both the plugin and the module of `osgserial describe` do.
osgserial_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/describe)
add_library(osgserial_osg_wrappers STATIC ${sources})
target_include_directories(osgserial_osg_wrappers PUBLIC .)
target_link_libraries(osgserial_osg_wrappers PUBLIC osgserial_internal PkgConfig::OSG_SDK)

osgserial_add_module(describe SOURCES describe_module.cpp LIBRARIES osgserial_osg_wrappers COMPONENT adapter)

# OpenSceneGraph looks for a plugin in a folder of this name, in each of its library folders.
set(plugin_folder osgPlugins-${OSG_SDK_openscenegraph-osgDB_VERSION})

osgserial_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/plugin)
add_library(osgdb_osgserial MODULE ${sources})
set_target_properties(osgdb_osgserial PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${plugin_folder} INSTALL_RPATH $ORIGIN/..)
target_include_directories(osgdb_osgserial PRIVATE include)
target_link_libraries(osgdb_osgserial PRIVATE osgserial_osg_wrappers)
# OpenSceneGraph keeps our callback for longer than it keeps its plugins loaded.
target_link_options(osgdb_osgserial PRIVATE LINKER:-z,nodelete)
add_dependencies(osgdb_osgserial osgserial_modules)

if(OSGSERIAL_INSTALL)
    install(TARGETS osgdb_osgserial DESTINATION ${CMAKE_INSTALL_LIBDIR}/${plugin_folder} COMPONENT adapter)
    install(DIRECTORY include/ TYPE INCLUDE COMPONENT adapter)
endif()
