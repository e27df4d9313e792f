cmake_minimum_required(VERSION 3.22)
project(convert-folder LANGUAGES CXX)
find_package(osgserial REQUIRED)

add_executable(convert-folder main.cpp)
target_link_libraries(convert-folder PRIVATE osgserial::osgserial)
