osgserial_add_part(. USES scene)

# OpenSceneGraph's namespaces repeat each other's names, so a batch holds only one of them.
set_target_properties(osgserial_wrappers_part PROPERTIES UNITY_BUILD_MODE GROUP)
get_target_property(sources osgserial_wrappers_part SOURCES)
foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()
