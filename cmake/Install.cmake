# What `cmake --install` puts in a prefix. Nothing in it names the prefix, so it can be moved.
include(CMakePackageConfigHelpers)

# The way from one installed folder to another; either may be relative to the prefix.
function(osgserial_path_between result from to)
    cmake_path(ABSOLUTE_PATH from BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} NORMALIZE)
    cmake_path(ABSOLUTE_PATH to BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX} NORMALIZE)
    cmake_path(RELATIVE_PATH to BASE_DIRECTORY ${from})
    set(${result} ${to} PARENT_SCOPE)
endfunction()

set(generated ${PROJECT_BINARY_DIR}/package)

# All that must be built before installing, without the tests and the samples.
add_custom_target(osgserial_installable)
foreach(target osgserial_modules osgserial_cli osgserial_viewer osgserial_manual osgdb_osgserial)
    if(TARGET ${target})
        add_dependencies(osgserial_installable ${target})
    endif()
endforeach()

install(TARGETS osgserial EXPORT osgserial INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

# The library is shared and its dependencies are private, so the package needs to find no other.
set(cmake_folder ${CMAKE_INSTALL_LIBDIR}/cmake/osgserial)
install(EXPORT osgserial NAMESPACE osgserial:: FILE osgserialTargets.cmake DESTINATION ${cmake_folder})
write_basic_package_version_file(${generated}/osgserialConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/osgserialConfig.cmake ${generated}/osgserialConfigVersion.cmake DESTINATION ${cmake_folder})

osgserial_path_between(pkgconfig_to_include ${CMAKE_INSTALL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_INCLUDEDIR})
configure_file(cmake/osgserial.pc.in ${generated}/osgserial.pc @ONLY)
install(FILES ${generated}/osgserial.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES README.md CHANGELOG.md LICENSE TYPE DOC OPTIONAL)
install(DIRECTORY docs TYPE DOC OPTIONAL)

if(TARGET osgserial_cli)
    osgserial_path_between(bin_to_lib ${CMAKE_INSTALL_BINDIR} ${CMAKE_INSTALL_LIBDIR})
    set_property(TARGET osgserial_cli APPEND PROPERTY INSTALL_RPATH $ORIGIN/${bin_to_lib})
    # CMake's own path for the build tree ends in the current folder, and searching that too would slow each start.
    if(bin_to_lib STREQUAL "../lib")
        set_target_properties(osgserial_cli PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
    endif()
    install(TARGETS osgserial_cli)
endif()

if(TARGET osgserial_manual)
    set(manual ${PROJECT_BINARY_DIR}/tools/manual)
    set(data ${CMAKE_INSTALL_DATADIR})
    install(FILES ${manual}/osgserial.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES ${manual}/osgserial.bash DESTINATION ${data}/bash-completion/completions RENAME osgserial)
    install(FILES ${manual}/osgserial.zsh DESTINATION ${data}/zsh/site-functions RENAME _osgserial)
    install(FILES ${manual}/osgserial.fish DESTINATION ${data}/fish/vendor_completions.d)
endif()
