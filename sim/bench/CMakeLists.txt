find_package(benchmark REQUIRED)

add_executable(lanewise-bench-sim barriers.cpp main.cpp)
target_link_libraries(lanewise-bench-sim PRIVATE lanewise::sim lanewise_warnings Boost::context benchmark::benchmark)
set_target_properties(lanewise-bench-sim PROPERTIES LANEWISE_NO_HOOKS ON)

add_test(NAME bench.sim COMMAND lanewise-bench-sim --benchmark_min_time=0)
set_tests_properties(bench.sim PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR OCCURRED")

add_subdirectory(checks)
