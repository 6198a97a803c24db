# A user's project, which ci/package builds outside the checkout with the sources of docs/examples beside it.
cmake_minimum_required(VERSION 3.25)
project(user LANGUAGES CXX)
enable_testing()

set(PARTS "" CACHE STRING "The components to ask find_package for")
set(REPOSITORY "" CACHE STRING "A git URL to fetch lanewise from instead")
set(LANEWISE_BACKEND sim CACHE STRING "The back end to link")

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(lanewise GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(lanewise)
else()
  find_package(lanewise 0.1 REQUIRED ${PARTS})
endif()

foreach(example scan sort)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE lanewise::${LANEWISE_BACKEND})
  add_test(NAME ${example} COMMAND ${example})
endforeach()

if(TARGET lanewise::properties)
  add_executable(own_property own_property.cpp)
  target_link_libraries(own_property PRIVATE lanewise::properties)
  lanewise_add_red_zones(own_property)
  add_test(NAME own_property COMMAND own_property)
endif()
