cmake_minimum_required(VERSION 3.22)
project(survey_report LANGUAGES CXX)
find_package(osgserial REQUIRED)

add_executable(survey-report main.cpp)
target_link_libraries(survey-report PRIVATE osgserial::osgserial)
