find_package(benchmark REQUIRED)

add_executable(lanewise-bench-sim barriers.cpp)
target_link_libraries(lanewise-bench-sim PRIVATE lanewise::sim lanewise_warnings Boost::context benchmark::benchmark_main)
set_target_properties(lanewise-bench-sim PROPERTIES LANEWISE_NO_HOOKS ON)
