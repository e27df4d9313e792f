if(NOT TARGET osgdb_osgserial)
    add_test(NAME "adapter: all tests, which need OpenSceneGraph" COMMAND false)
    set_tests_properties("adapter: all tests, which need OpenSceneGraph" PROPERTIES DISABLED ON)
    return()
endif()
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

# What a user's program sees: OpenSceneGraph and the adapter's header, but no library of ours.
add_library(osg_paging INTERFACE)
target_include_directories(osg_paging INTERFACE .. ${PROJECT_SOURCE_DIR}/plugins/adapter/include)
target_link_libraries(osg_paging INTERFACE PkgConfig::OSG_SDK)

add_library(ferry SHARED ferry.cpp)
target_link_libraries(ferry PUBLIC PkgConfig::OSG_SDK)

add_executable(ferry_app ferry_app.cpp)
target_link_libraries(ferry_app PRIVATE ferry osg_paging ${CMAKE_DL_LIBS})
target_compile_definitions(ferry_app PRIVATE OSGSERIAL_LIBCRYPTO="${OPENSSL_CRYPTO_LIBRARY}")
target_link_options(ferry_app PRIVATE LINKER:--export-dynamic)
set_target_properties(ferry ferry_app PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

osgserial_add_tests(adapter CORPUS describe_test.cpp osgviewer_test.cpp reading_test.cpp ../viewer/desktop.cpp)
target_compile_definitions(test_adapter PRIVATE
    OSGSERIAL_FERRY_FOLDER="${CMAKE_CURRENT_BINARY_DIR}" OSGSERIAL_LIBRARY_FOLDER="${CMAKE_LIBRARY_OUTPUT_DIRECTORY}"
    OSGSERIAL_PLUGIN_FOLDER="$<TARGET_FILE_DIR:osgdb_osgserial>")
add_dependencies(test_adapter ferry_app osgdb_osgserial zero_runs)
