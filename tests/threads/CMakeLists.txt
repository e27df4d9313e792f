# Without Catch2 and the command, so that it is quick to build again under ThreadSanitizer.
find_package(Threads REQUIRED)
add_executable(test_threads many_threads.cpp paged_world.cpp)
target_include_directories(test_threads PRIVATE ..)
target_link_libraries(test_threads PRIVATE osgserial_internal Threads::Threads)
add_dependencies(test_threads osgserial_cipher osgserial_images osgserial_xml osgserial_zlib osgserial_zstd)
set_target_properties(test_threads PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME "threads: the library gives many threads what it gives one"
    COMMAND test_threads ${PROJECT_SOURCE_DIR}/samples/scenes/lighthouse.osgt ${CMAKE_CURRENT_BINARY_DIR}/scratch)
