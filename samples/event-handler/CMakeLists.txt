cmake_minimum_required(VERSION 3.22)
project(turntable LANGUAGES CXX)
find_package(osgserial REQUIRED)

add_library(turntable MODULE turntable.cpp)
target_link_libraries(turntable PRIVATE osgserial::osgserial)
