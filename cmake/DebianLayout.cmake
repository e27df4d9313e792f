# CPack runs this on the staged files, for the two places where Debian differs from a plain prefix.
set(share ${CPACK_TEMPORARY_DIRECTORY}/Unspecified${CPACK_PACKAGING_INSTALL_PREFIX}/share)
if(EXISTS ${share}/man/man1/osgserial.1)
    execute_process(COMMAND gzip -9n ${share}/man/man1/osgserial.1 COMMAND_ERROR_IS_FATAL ANY)
    file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()
