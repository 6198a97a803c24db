# The twin of ../cuda, with its kernels in a shared library.
cmake_minimum_required(VERSION 3.24)
project(ops LANGUAGES CXX HIP)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_HIP_ARCHITECTURES gfx1151 gfx90a)
find_package(hip REQUIRED)
find_package(GTest REQUIRED)
enable_testing()

add_library(ops SHARED sum.hip)
target_compile_options(ops PRIVATE $<$<COMPILE_LANGUAGE:HIP>:-DBLOCK=128>)
target_link_libraries(ops PUBLIC hip::host)

add_executable(ops_test ops_test.cpp)
target_link_libraries(ops_test PRIVATE ops GTest::gtest_main)
include(GoogleTest)
gtest_discover_tests(ops_test)
