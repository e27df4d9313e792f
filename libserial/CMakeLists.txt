find_package(dragonbox REQUIRED)
find_package(FastFloat REQUIRED)
find_package(Threads REQUIRED)
find_package(tsl-robin-map REQUIRED)

add_library(osgserial_core OBJECT
    core/annex.cpp
    core/annex_picture.cpp
    core/base64.cpp
    core/byte_sink.cpp
    core/checksum.cpp
    core/class_layout.cpp
    core/compare.cpp
    core/comparison/alignment.cpp
    core/comparison/compared_fields.cpp
    core/comparison/edit_script.cpp
    core/comparison/equality.cpp
    core/comparison/field_changes.cpp
    core/comparison/field_listing.cpp
    core/comparison/fingerprints.cpp
    core/comparison/graph_comparison.cpp
    core/comparison/outline.cpp
    core/comparison/outline_recorder.cpp
    core/comparison/pictures.cpp
    core/comparison/report.cpp
    core/comparison/row_alignment.cpp
    core/comparison/values.cpp
    core/compressor.cpp
    core/dismantle.cpp
    core/document.cpp
    core/encryption.cpp
    core/error.cpp
    core/file_mapping.cpp
    core/file_names.cpp
    core/file_status.cpp
    core/gl_names.cpp
    core/graph_reader.cpp
    core/graph_reader_edits.cpp
    core/graph_reader_lists.cpp
    core/graph_reader_unknown.cpp
    core/graph_writer.cpp
    core/graph_writer_lists.cpp
    core/id_sequence.cpp
    core/image_codec.cpp
    core/image_record.cpp
    core/input_file.cpp
    core/module.cpp
    core/number_runs.cpp
    core/number_text.cpp
    core/object.cpp
    core/object_walk.cpp
    core/output_file.cpp
    core/packaging.cpp
    core/parallel.cpp
    core/pixel_layout.cpp
    core/plugin.cpp
    core/reading.cpp
    core/registry.cpp
    core/schema.cpp
    core/sealed_folders.cpp
    core/secret.cpp
    core/side_files.cpp
    core/sources.cpp
    core/stack.cpp
    core/streams.cpp
    core/text.cpp
    core/textual_input.cpp
    core/textual_output.cpp
    core/unfinished_files.cpp
    core/unicode.cpp
    core/versions.cpp
    core/writing.cpp)
target_compile_features(osgserial_core PUBLIC cxx_std_20)
target_include_directories(osgserial_core PUBLIC include PRIVATE .)
target_link_libraries(osgserial_core PRIVATE dragonbox::dragonbox FastFloat::fast_float tsl::robin_map Threads::Threads ${CMAKE_DL_LIBS})
set_source_files_properties(core/versions.cpp PROPERTIES COMPILE_DEFINITIONS OSGSERIAL_VERSION="${PROJECT_VERSION}")

# The scene classes are plain data, in headers.
add_library(osgserial_scene INTERFACE)
target_link_libraries(osgserial_scene INTERFACE osgserial_core)

add_library(osgserial_spatial OBJECT
    spatial/array_view.cpp
    spatial/bounds.cpp
    spatial/content_bounds.cpp
    spatial/facing.cpp
    spatial/node_graph.cpp
    spatial/picking.cpp
    spatial/primitives.cpp
    spatial/surface_grid.cpp
    spatial/tessellation.cpp
    spatial/transforms.cpp
    spatial/view.cpp
    spatial/visitor.cpp)
target_include_directories(osgserial_spatial PRIVATE .)
target_link_libraries(osgserial_spatial PUBLIC osgserial_scene PRIVATE Threads::Threads)
foreach(folder animating managing paging)
    add_subdirectory(spatial/${folder})
endforeach()

add_library(osgserial_assets OBJECT assets/assets.cpp assets/file_finder.cpp assets/references.cpp)
target_link_libraries(osgserial_assets PUBLIC osgserial_scene)
