add_custom_target(osgserial_modules ALL)

# A part that is loaded on first use, from lib/osgserial/NAME.so. See osgserial/core/module.h.
function(osgserial_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;LIBRARIES")
    set(target osgserial_${name})
    add_library(${target} MODULE ${module_SOURCES})
    set_target_properties(${target} PROPERTIES
        PREFIX "" OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/osgserial
        INSTALL_RPATH $ORIGIN/..)
    target_compile_definitions(${target} PRIVATE OSGSERIAL_VERSION="${PROJECT_VERSION}")
    target_link_libraries(${target} PRIVATE osgserial ${module_LIBRARIES})
    add_dependencies(osgserial_modules ${target})
    if(OSGSERIAL_INSTALL)
        include(GNUInstallDirs)
        install(TARGETS ${target} DESTINATION ${CMAKE_INSTALL_LIBDIR}/osgserial)
    endif()
endfunction()
