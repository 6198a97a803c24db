find_package(nlohmann_json REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET GLOBAL libdw libelf)

target_sources(lanewise_sim PRIVATE
  describe.cpp dwarf.cpp elements.cpp json.cpp kernel_filter.cpp modules.cpp reporter.cpp suppressions.cpp symbols.cpp
  text.cpp variables.cpp)
target_link_libraries(lanewise_sim PRIVATE PkgConfig::libdw $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
