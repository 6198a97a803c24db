find_package(benchmark REQUIRED)

add_executable(lanewise-bench-sim barriers.cpp main.cpp)
target_link_libraries(lanewise-bench-sim PRIVATE lanewise::sim lanewise_warnings Boost::context benchmark::benchmark)
set_target_properties(lanewise-bench-sim PROPERTIES LANEWISE_NO_HOOKS ON)
if(TARGET lanewise-lower AND LANEWISE_CLANG)
  target_sources(lanewise-bench-sim PRIVATE everyday.cpp)
  target_link_libraries(lanewise-bench-sim PRIVATE lanewise_tool_support)
  target_compile_definitions(lanewise-bench-sim PRIVATE LANEWISE_HIPCC="$<TARGET_FILE:lanewise-hipcc>"
    LANEWISE_CLANG="${LANEWISE_CLANG}" LANEWISE_WORKLOAD="${CMAKE_CURRENT_SOURCE_DIR}/everyday.hip")
  add_dependencies(lanewise-bench-sim lanewise-hipcc)
endif()

add_test(NAME bench.sim COMMAND lanewise-bench-sim --benchmark_min_time=0)
set_tests_properties(bench.sim PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR OCCURRED")

add_subdirectory(checks)

# `ci/amd speed` builds and runs it.
if(COMMAND lanewise_add_machine_code_program)
  lanewise_add_machine_code_program(machine_code_bench PROGRAM ${CMAKE_CURRENT_BINARY_DIR}/machine_code/bench
    SOURCES machine_code.hip)
  target_link_libraries(machine_code_bench PRIVATE benchmark::benchmark)
endif()
