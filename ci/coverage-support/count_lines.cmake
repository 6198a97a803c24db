# Gives the simulator's own code gcov's counters, for ci/coverage. Include it before any target is made.

if(NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  message(FATAL_ERROR "LANEWISE_COUNT_LINES needs g++")
endif()

# lanewise-hipcc links its programs with these too. Naming the library serves clang as well as g++.
string(APPEND CMAKE_EXE_LINKER_FLAGS " -Wl,--wrap=_Exit,--wrap=raise,--undefined=__wrap__Exit -lgcov")

# The simulator runs one thread at a time, so its counters need not be atomic. g++ reads --profile- as -fprofile-,
# and ccache 4.7 gives up on any option of the second spelling that it does not know.
set(counter_flags -fprofile-arcs -ftest-coverage --profile-update=single --profile-exclude-files=^/usr/include/)

function(count_lines_under folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    # In a kernel the checks would see each counter, which makes a benchmark take minutes.
    if(NOT type MATCHES "INTERFACE_LIBRARY|UTILITY" AND NOT target STREQUAL lanewise_bench_checks_kernels)
      target_compile_options(${target} PRIVATE ${counter_flags})
      target_link_libraries(${target} PRIVATE gcov)
    endif()
  endforeach()
  get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(child IN LISTS children)
    count_lines_under(${child})
  endforeach()
endfunction()

function(count_simulator_lines)
  target_sources(lanewise_sim PRIVATE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/save_counts.cpp)
  count_lines_under(${PROJECT_SOURCE_DIR}/sim)
  # HIP's inline functions exist only in the programs that call them.
  target_compile_options(sim_runtime_test PRIVATE ${counter_flags} --profile-filter-files=sim/include/)
endfunction()

cmake_language(DEFER CALL count_simulator_lines)
