find_package(nlohmann_json REQUIRED GLOBAL)

target_sources(lanewise_sim PRIVATE
  json.cpp
  kernel_filter.cpp kernel_names.cpp
  reporter.cpp
  suppressions.cpp
  text.cpp)
target_link_libraries(lanewise_sim PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
add_subdirectory(timeline)
