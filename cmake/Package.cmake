# `cpack` in the build folder makes a .deb of all that is installed, one for the viewer, which a server can do
# without, and one for the adapter, which alone needs OpenSceneGraph.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "osgserial maintainers" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
    "The osgserial command, with its C++ library and headers, for the binary, text\nand XML scene files of OpenSceneGraph.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY >=)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_NAME osgserial)
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_RECOMMENDS
    "fonts-dejavu-core, fonts-liberation, fonts-wqy-microhei, libegl1, libgl1, libgl1-mesa-dri, libglu1-mesa")
set(CPACK_DEBIAN_UNSPECIFIED_PACKAGE_SUGGESTS "osgserial-adapter, osgserial-viewer")
set(CPACK_DEBIAN_VIEWER_DESCRIPTION "The window of osgserial view.")
set(CPACK_DEBIAN_VIEWER_PACKAGE_DEPENDS "osgserial (= ${PROJECT_VERSION}), libgl1")
set(CPACK_DEBIAN_ADAPTER_DESCRIPTION "The plugin for OpenSceneGraph, and what osgserial describe needs.")
set(CPACK_DEBIAN_ADAPTER_PACKAGE_DEPENDS "osgserial (= ${PROJECT_VERSION})")
if(TARGET osgdb_osgserial)
    # For DebianLayout.cmake.
    set(CPACK_OSGSERIAL_LIBDIR ${CMAKE_INSTALL_LIBDIR})
    pkg_get_variable(CPACK_OSGSERIAL_OSG_LIBDIR openscenegraph-osgDB libdir)
endif()
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
include(CPack)
