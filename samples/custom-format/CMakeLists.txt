cmake_minimum_required(VERSION 3.22)
project(survey_formats LANGUAGES CXX)
find_package(osgserial REQUIRED)

add_library(survey_formats MODULE plugin.cpp point_list.cpp stamped_binary.cpp)
target_link_libraries(survey_formats PRIVATE osgserial::osgserial)
