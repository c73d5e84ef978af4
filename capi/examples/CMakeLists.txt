cmake_minimum_required(VERSION 3.16)
project(crossings CXX)

find_package(toleft 0.1 REQUIRED)

add_executable(crossings crossings.cpp)
target_compile_features(crossings PRIVATE cxx_std_17)
target_link_libraries(crossings PRIVATE toleft::toleft)

add_executable(crossings_static crossings.cpp)
target_compile_features(crossings_static PRIVATE cxx_std_17)
target_link_libraries(crossings_static PRIVATE toleft::static)
