osgserial_add_tests(folders CORPUS
    conversion_test.cpp
    long_runs_test.cpp
    references_test.cpp
    survey_reports_test.cpp
    surveys.cpp)
