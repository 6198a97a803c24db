# lanewise-verify over the copy of include/ that ci/mutants writes here. Only that script builds these.

add_library(lanewise_mutant_switch STATIC switch.cpp)
target_link_libraries(lanewise_mutant_switch PRIVATE lanewise_warnings)
target_compile_features(lanewise_mutant_switch PUBLIC cxx_std_20)

function(add_mutant_program name)
  lanewise_add_properties(${name} ${ARGN})
  target_include_directories(${name} BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
  target_compile_options(${name} PRIVATE --include=${CMAKE_CURRENT_SOURCE_DIR}/switch.hpp -Wno-conversion)
  target_link_libraries(${name} PRIVATE lanewise_mutant_switch)
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

get_target_property(sources lanewise-verify SOURCES)
list(TRANSFORM sources PREPEND ${PROJECT_SOURCE_DIR}/properties/)
add_mutant_program(mutants-all ${sources})

# These must reach every mutant of the headers that ci/mutants names as its sample.
list(FILTER sources INCLUDE REGEX "/(grid/[a-z_]+|block/(discontinuity|exchange|radix|reduce)|radix_sort_paths|runner/[a-z_]+)\\.cpp$")
add_mutant_program(mutants-sample ${sources})
