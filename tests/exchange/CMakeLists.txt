find_package(nlohmann_json REQUIRED)

osgserial_add_tests(exchange CORPUS
    animation_test.cpp
    assimp_test.cpp
    collada_test.cpp
    command_test.cpp
    exchange_support.cpp
    export_test.cpp
    fbx_collada_export_test.cpp
    fbx_test.cpp
    gltf_buffers_test.cpp
    gltf_compression_test.cpp
    gltf_document_test.cpp
    gltf_test.cpp
    hints_test.cpp
    materials_test.cpp
    obj_meshes_test.cpp
    obj_test.cpp
    ply_test.cpp
    stl_test.cpp
    textures_test.cpp)
target_link_libraries(test_exchange PRIVATE nlohmann_json::nlohmann_json)

# tools/dev installs the validator into the build folder.
function(osgserial_add_validation name)
    add_test(NAME ${name} COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/validate_gltf.sh $<TARGET_FILE:osgserial_cli> ${ARGN})
    set_tests_properties(${name} PROPERTIES
        SKIP_RETURN_CODE 77 ENVIRONMENT NODE_PATH=${PROJECT_BINARY_DIR}/gltf-validator/node_modules)
endfunction()

foreach(extension glb gltf)
    osgserial_add_validation("exchange: the Khronos validator accepts the samples as ${extension}"
        ${extension} ${PROJECT_SOURCE_DIR}/samples/scenes ${CMAKE_CURRENT_SOURCE_DIR}/models)
endforeach()
foreach(format jpeg webp)
    osgserial_add_validation("exchange: the Khronos validator accepts textures as ${format}"
        glb --texture-format=${format} ${CMAKE_CURRENT_SOURCE_DIR}/models)
endforeach()
osgserial_add_validation("exchange (corpus): the Khronos validator accepts every scene as glb"
    glb ${OSGSERIAL_CORPUS}/public ${OSGSERIAL_CORPUS}/examples)
foreach(codec meshopt draco)
    osgserial_add_validation("exchange: the Khronos validator accepts the samples with ${codec}"
        glb --compress-meshes=${codec} ${PROJECT_SOURCE_DIR}/samples/scenes ${CMAKE_CURRENT_SOURCE_DIR}/models)
    osgserial_add_validation("exchange (corpus): the Khronos validator accepts every scene with ${codec}"
        glb --compress-meshes=${codec} ${OSGSERIAL_CORPUS}/public ${OSGSERIAL_CORPUS}/examples)
endforeach()
