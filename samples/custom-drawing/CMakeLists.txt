cmake_minimum_required(VERSION 3.22)
project(wind_farm LANGUAGES CXX)
find_package(osgserial REQUIRED)

add_library(wind_farm MODULE turbine.cpp)
target_link_libraries(wind_farm PRIVATE osgserial::osgserial)
