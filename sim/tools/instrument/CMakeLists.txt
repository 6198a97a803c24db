add_library(lanewise_instrument STATIC red_zones.cpp)
target_include_directories(lanewise_instrument PUBLIC ${PROJECT_SOURCE_DIR}/sim)
target_link_libraries(lanewise_instrument PRIVATE PkgConfig::libdw fmt::fmt lanewise_warnings)
target_compile_features(lanewise_instrument PUBLIC cxx_std_20)

add_executable(lanewise-red-zones red_zones_main.cpp)
target_link_libraries(lanewise-red-zones PRIVATE lanewise_instrument fmt::fmt lanewise_warnings)
add_executable(lanewise::red-zones ALIAS lanewise-red-zones)
include(${PROJECT_SOURCE_DIR}/cmake/red_zones.cmake)
