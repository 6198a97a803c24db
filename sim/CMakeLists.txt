find_package(Boost 1.81 REQUIRED COMPONENTS context fiber)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

add_library(lanewise_sim STATIC
  events/call_site.cpp
  events/finding.cpp)
add_library(lanewise::sim ALIAS lanewise_sim)
target_include_directories(lanewise_sim
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
  PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lanewise_sim
  PUBLIC lanewise_headers
  PRIVATE Boost::context Boost::fiber fmt::fmt Threads::Threads $<BUILD_INTERFACE:lanewise_warnings>)

# For the simulator's own tools and tests, which include its private headers.
add_library(lanewise_sim_internals INTERFACE)
target_include_directories(lanewise_sim_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(lanewise_sim_internals INTERFACE lanewise_sim fmt::fmt)

add_subdirectory(report)
add_subdirectory(hooks)
add_subdirectory(checks)
add_subdirectory(tools)
