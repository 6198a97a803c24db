lanewise_add_test(sim_runtime_test
  arithmetic_test.cpp device_surface_test.cpp groups_test.cpp host_api_test.cpp host_surface_test.cpp options_test.cpp)
target_include_directories(sim_runtime_test PRIVATE ../..)
target_compile_options(sim_runtime_test PRIVATE -O0)
