find_package(nlohmann_json REQUIRED GLOBAL)

target_sources(lanewise_sim PRIVATE
  folding.cpp
  json.cpp
  kernel_filter.cpp kernel_names.cpp
  library_findings.cpp
  reporter.cpp
  sarif.cpp
  source_lines.cpp
  suppressions.cpp
  text.cpp)
target_link_libraries(lanewise_sim PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(sarif.cpp TARGET_DIRECTORY lanewise_sim PROPERTIES
  COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON COMPILE_DEFINITIONS LANEWISE_VERSION="${PROJECT_VERSION}")
file(READ library_suppressions.txt library_suppressions)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS library_suppressions.txt)
configure_file(library_suppressions.hpp.in generated/report/library_suppressions.hpp @ONLY)
set_source_files_properties(library_findings.cpp TARGET_DIRECTORY lanewise_sim
  PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_subdirectory(timeline)
