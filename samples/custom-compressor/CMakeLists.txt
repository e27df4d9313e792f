cmake_minimum_required(VERSION 3.22)
project(zero_runs LANGUAGES CXX)
find_package(osgserial REQUIRED)

add_library(zero_runs MODULE zero_runs.cpp)
target_link_libraries(zero_runs PRIVATE osgserial::osgserial)
