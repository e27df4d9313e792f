cmake_minimum_required(VERSION 3.22)
project(landscape LANGUAGES CXX)
find_package(osgserial REQUIRED)

add_executable(landscape main.cpp props.cpp relief.cpp textures.cpp)
target_link_libraries(landscape PRIVATE osgserial::osgserial)
