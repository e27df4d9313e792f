find_package(meshoptimizer REQUIRED)

osgserial_add_module(edit LIBRARIES meshoptimizer::meshoptimizer tsl::robin_map)
target_include_directories(osgserial_edit SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(atlas_layout.cpp stb_encoders.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
