osgserial_add_tests(core
    fields_test.cpp frozen_files_test.cpp graph_test.cpp image_record_test.cpp pixel_layout_test.cpp unknown_content_test.cpp
    edited_annex_test.cpp edited_text_test.cpp large_files_test.cpp long_lists_test.cpp scene_calls_test.cpp
    carried_classes_test.cpp stand_ins_test.cpp unknown_versions_test.cpp
    write_options_test.cpp)
