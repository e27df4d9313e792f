

osgserial_add_module(legacy
    SOURCES
        class_table.cpp
        classes/animation.cpp
        classes/attributes.cpp
        classes/drawables.cpp
        classes/effects.cpp
        classes/meshes.cpp
        classes/nodes.cpp
        classes/particle_parts.cpp
        classes/particle_systems.cpp
        classes/selectors.cpp
        classes/shaders.cpp
        classes/sim.cpp
        classes/state_sets.cpp
        classes/text.cpp
        classes/texture_control.cpp
        classes/textures.cpp
        classes/transforms.cpp
        fields.cpp
        module.cpp
        number_tokens.cpp
        reader.cpp
        reader_files.cpp
        reader_statements.cpp
        scanner.cpp
        writer.cpp
        writer_statements.cpp
        ../exchange/losses.cpp)
target_include_directories(osgserial_legacy PRIVATE .. ${PROJECT_SOURCE_DIR}/libserial)
