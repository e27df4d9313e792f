pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET epoxy)
find_package(Threads REQUIRED)

# For programs with a context of their own, such as the viewer: #include "gl/renderer.h".
add_library(osgserial_renderer STATIC
    collecting/collector.cpp
    collecting/draw_graph.cpp
    collecting/draw_list.cpp
    collecting/extent.cpp
    collecting/features.cpp
    collecting/lens.cpp
    collecting/own_state.cpp
    collecting/measurer.cpp
    collecting/posing.cpp
    collecting/roles.cpp
    collecting/selection.cpp
    collecting/sight.cpp
    collecting/sphere_segment.cpp
    collecting/stages.cpp
    collecting/state_tree.cpp
    collecting/substitutes.cpp
    drawing/attachments.cpp
    drawing/attribute_kinds.cpp
    drawing/batcher.cpp
    drawing/buffers.cpp
    drawing/checked_mesh.cpp
    drawing/meshes.cpp
    drawing/painter.cpp
    drawing/programs.cpp
    drawing/resampling.cpp
    drawing/resources.cpp
    drawing/shading.cpp
    drawing/state_applier.cpp
    drawing/targets.cpp
    drawing/textures.cpp
    drawing/uniforms.cpp
    drawing/vertex_input.cpp
    framebuffer.cpp
    renderer.cpp
    scene_files.cpp)
target_include_directories(osgserial_renderer PUBLIC ..)
target_link_libraries(osgserial_renderer PUBLIC osgserial PkgConfig::EPOXY)
foreach(feature detail lights paging particles passes sky text)
    add_subdirectory(${feature})
endforeach()

# For those without: #include "gl/offscreen.h".
osgserial_add_module(gl
    SOURCES headless_context.cpp offscreen.cpp
    LIBRARIES osgserial_renderer Threads::Threads)
