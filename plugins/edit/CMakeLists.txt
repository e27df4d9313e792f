find_package(meshoptimizer REQUIRED)
find_package(pugixml REQUIRED)
find_library(SQUISH_LIBRARY squish REQUIRED)

osgserial_add_module(edit
    SOURCES
        appearance.cpp
        batching.cpp
        bounding_sphere.cpp
        detail_stages.cpp
        editor.cpp
        joining.cpp
        level_picker.cpp
        mesh.cpp
        mesh_reading.cpp
        placement.cpp
        raster.cpp
        sensitivity.cpp
        sharing.cpp
        simplifying.cpp
        smoothing.cpp
        stb_encoders.cpp
        survey.cpp
        survey_metadata.cpp
        textures.cpp
        workpiece.cpp
    LIBRARIES meshoptimizer::meshoptimizer pugixml::pugixml ${SQUISH_LIBRARY})
target_include_directories(osgserial_edit PRIVATE .. ${PROJECT_SOURCE_DIR}/libserial)
target_include_directories(osgserial_edit SYSTEM PRIVATE ${STB_INCLUDE_DIR})
set_source_files_properties(stb_encoders.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
