add_executable(make-scenes
    make-scenes/fair/dancer.cpp
    make-scenes/fair/fair.cpp
    make-scenes/fair/particles.cpp
    make-scenes/fair/rides.cpp
    make-scenes/fair/signs.cpp
    make-scenes/furniture.cpp
    make-scenes/island.cpp
    make-scenes/lighthouse.cpp
    make-scenes/main.cpp
    make-scenes/meshes.cpp
    make-scenes/orrery.cpp
    make-scenes/parts.cpp
    make-scenes/rooms.cpp)
target_include_directories(make-scenes PRIVATE make-scenes)
target_link_libraries(make-scenes PRIVATE osgserial::osgserial)
# It runs for a moment, so it is built for a short compile.
target_compile_options(make-scenes PRIVATE -O0)

# After a change that is meant to alter the scenes, run `build/bin/make-scenes samples/scenes`.
set(made ${CMAKE_CURRENT_BINARY_DIR}/scenes)
add_test(NAME "samples: make-scenes runs" COMMAND make-scenes ${made})
set_tests_properties("samples: make-scenes runs" PROPERTIES FIXTURES_SETUP sample_scenes)
foreach(scene fair.osgt fair.path island.osgt lighthouse.osgt orrery.osgt rooms.osgt)
    set(claim "samples: make-scenes makes the committed ${scene}")
    add_test(NAME ${claim}
        COMMAND ${CMAKE_COMMAND} -E compare_files ${made}/${scene} ${CMAKE_CURRENT_SOURCE_DIR}/scenes/${scene})
    set_tests_properties(${claim} PROPERTIES FIXTURES_REQUIRED sample_scenes)
endforeach()

add_library(survey_generator STATIC make-survey/generator.cpp make-survey/village.cpp)
target_include_directories(survey_generator INTERFACE .)
target_link_libraries(survey_generator PUBLIC osgserial::osgserial)
target_compile_options(survey_generator PRIVATE -O1)
add_executable(make-survey make-survey/main.cpp)
target_link_libraries(make-survey PRIVATE survey_generator)
add_dependencies(make-survey osgserial_cli)

# After a change that is meant to alter the survey, run `build/bin/make-survey samples/survey`.
set(made ${CMAKE_CURRENT_BINARY_DIR}/survey)
set(claim "samples: make-survey makes the committed survey")
add_test(NAME "samples: make-survey runs" COMMAND make-survey ${made})
add_test(NAME ${claim} COMMAND osgserial_cli diff ${made} ${CMAKE_CURRENT_SOURCE_DIR}/survey)
set_tests_properties("samples: make-survey runs" PROPERTIES FIXTURES_SETUP sample_survey)
set_tests_properties(${claim} PROPERTIES FIXTURES_REQUIRED sample_survey)

# Projects of their own, which tests/extending also builds against the installed package.
file(GLOB projects CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(project ${projects})
    cmake_path(GET project PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
