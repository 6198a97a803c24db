lanewise_add_test(sim_schedule_test schedule_test.cpp)
target_include_directories(sim_schedule_test PRIVATE ../..)
target_compile_options(sim_schedule_test PRIVATE -O0)
