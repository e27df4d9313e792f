cmake_minimum_required(VERSION 3.22)
project(from_archive LANGUAGES CXX)
find_package(osgserial REQUIRED)

add_executable(from_archive main.cpp)
target_link_libraries(from_archive PRIVATE osgserial::osgserial)
