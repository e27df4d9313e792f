# The manual page and shell completion are written from the command's own tables, so they cannot go stale.
add_executable(osgserial_manual_writer
    bash_completion.cpp
    fish_completion.cpp
    main.cpp
    manual_page.cpp
    usage.cpp
    zsh_completion.cpp)
set_target_properties(osgserial_manual_writer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(osgserial_manual_writer PRIVATE -O0)
target_link_libraries(osgserial_manual_writer PRIVATE osgserial_commands)

set(pages osgserial.1 osgserial.bash osgserial.fish osgserial.zsh)
add_custom_command(OUTPUT ${pages}
    COMMAND osgserial_manual_writer ${CMAKE_CURRENT_BINARY_DIR}
    DEPENDS osgserial_manual_writer
    COMMENT "Writing the manual page and shell completion"
    VERBATIM)
add_custom_target(osgserial_manual ALL DEPENDS ${pages})
