cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
enable_testing()

include(FetchContent)
FetchContent_Declare(osgserial GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
FetchContent_MakeAvailable(osgserial)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE osgserial::osgserial)
