find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)

add_executable(osgserial_cli
    cli/camera_path.cpp
    cli/check.cpp
    cli/classes.cpp
    cli/command.cpp
    cli/command_line.cpp
    cli/commands.cpp
    cli/convert.cpp
    cli/convert_assets.cpp
    cli/convert_command.cpp
    cli/convert_options.cpp
    cli/diff.cpp
    cli/diff_pictures.cpp
    cli/editing/convert_edits.cpp
    cli/editing/edit_request.cpp
    cli/editing/option_strings.cpp
    cli/editing/osgconv.cpp
    cli/editing/transform_text.cpp
    cli/extensions.cpp
    cli/extract.cpp
    cli/finding_report.cpp
    cli/folders/batch.cpp
    cli/folders/convert_tree.cpp
    cli/folders/diff_folders.cpp
    cli/folders/edit_journal.cpp
    cli/folders/file_tree.cpp
    cli/folders/journal_file.cpp
    cli/folders/named_files.cpp
    cli/folders/progress_bar.cpp
    cli/folders/relinker.cpp
    cli/folders/resume_stamp.cpp
    cli/folders/root_tiles.cpp
    cli/folders/scene_names.cpp
    cli/folders/sealed_tree.cpp
    cli/folders/survey_info.cpp
    cli/folders/survey_scan.cpp
    cli/folders/tile_graph.cpp
    cli/folders/tree_file_converter.cpp
    cli/folders/tree_finder.cpp
    cli/folders/tree_layout.cpp
    cli/folders/tree_options.cpp
    cli/folders/tree_plan.cpp
    cli/folders/tree_summary.cpp
    cli/folders/warning_digest.cpp
    cli/folders/worker_pool.cpp
    cli/folders/world_input.cpp
    cli/formats.cpp
    cli/heap.cpp
    cli/info.cpp
    cli/interrupts.cpp
    cli/json.cpp
    cli/keys.cpp
    cli/main.cpp
    cli/object_details.cpp
    cli/picture_comparison.cpp
    cli/pictures.cpp
    cli/query.cpp
    cli/query_question.cpp
    cli/query_world.cpp
    cli/render.cpp
    cli/render_frames.cpp
    cli/render_options.cpp
    cli/render_scene.cpp
    cli/report_request.cpp
    cli/scene_figures.cpp
    cli/scene_input.cpp
    cli/secrets.cpp
    cli/showing.cpp
    cli/table.cpp
    cli/terminal.cpp
    cli/terrain/heightmap.cpp
    cli/terrain/terrain.cpp
    cli/terrain/terrain_options.cpp
    cli/tree.cpp
    cli/view.cpp
    inspect/byte_usage.cpp
    inspect/embedded_files.cpp
    inspect/external_files.cpp
    inspect/findings.cpp
    inspect/geometry_checks.cpp
    inspect/image_facts.cpp
    inspect/object_index.cpp
    inspect/outline.cpp
    inspect/portal_checks.cpp
    inspect/scene_counts.cpp
    inspect/scene_summary.cpp
    inspect/terrain_checks.cpp)
# The viewer and the manual take all objects but main's, and the other two have libraries that are slow to compile.
set_source_files_properties(cli/main.cpp cli/command_line.cpp cli/json.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(osgserial_cli PRIVATE . ../plugins)
add_dependencies(osgserial_cli osgserial_modules)
set_target_properties(osgserial_cli PROPERTIES OUTPUT_NAME osgserial)
target_link_libraries(osgserial_cli PRIVATE osgserial CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads)

if(OSGSERIAL_BUILD_VIEWER)
    add_subdirectory(viewer)
endif()
if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
    add_subdirectory(manual)
endif()
