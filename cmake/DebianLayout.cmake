# CPack runs this on the staged files, for the places where Debian differs from a plain prefix.
set(share ${CPACK_TEMPORARY_DIRECTORY}/Unspecified${CPACK_PACKAGING_INSTALL_PREFIX}/share)
if(EXISTS ${share}/man/man1/osgserial.1)
    execute_process(COMMAND gzip -9n ${share}/man/man1/osgserial.1 COMMAND_ERROR_IS_FATAL ANY)
    file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()

# OpenSceneGraph finds a plugin by its bare name only beside its own.
set(stage ${CPACK_TEMPORARY_DIRECTORY}/adapter)
set(libdir ${CPACK_PACKAGING_INSTALL_PREFIX}/${CPACK_OSGSERIAL_LIBDIR})
file(GLOB plugin RELATIVE ${stage}${libdir} ${stage}${libdir}/osgPlugins-*/osgdb_osgserial.so)
if(plugin AND NOT EXISTS ${stage}${CPACK_OSGSERIAL_OSG_LIBDIR}/${plugin})
    cmake_path(GET plugin PARENT_PATH folder)
    file(MAKE_DIRECTORY ${stage}${CPACK_OSGSERIAL_OSG_LIBDIR}/${folder})
    file(RELATIVE_PATH target ${CPACK_OSGSERIAL_OSG_LIBDIR}/${folder} ${libdir}/${plugin})
    file(CREATE_LINK ${target} ${stage}${CPACK_OSGSERIAL_OSG_LIBDIR}/${plugin} SYMBOLIC)
endif()
