find_package(PkgConfig REQUIRED)
pkg_check_modules(libdw REQUIRED IMPORTED_TARGET GLOBAL libdw libelf)

target_sources(lanewise_sim PRIVATE
  arrays.cpp
  describe.cpp
  dwarf.cpp
  elements.cpp
  modules.cpp
  names.cpp
  symbol_table.cpp
  symbols.cpp
  variables.cpp)
target_link_libraries(lanewise_sim PRIVATE PkgConfig::libdw)
