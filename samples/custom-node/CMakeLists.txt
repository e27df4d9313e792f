cmake_minimum_required(VERSION 3.22)
project(harbor LANGUAGES CXX)
find_package(osgserial REQUIRED)

add_executable(make_harbor main.cpp)
target_link_libraries(make_harbor PRIVATE osgserial::osgserial)

add_library(harbor MODULE plugin.cpp)
target_link_libraries(harbor PRIVATE osgserial::osgserial)
