lanewise_add_test(sim_runtime_test arithmetic_test.cpp device_surface_test.cpp devices_test.cpp groups_test.cpp
  host_api_test.cpp host_surface_test.cpp options_test.cpp textures_test.cpp)
target_include_directories(sim_runtime_test PRIVATE ../..)
target_compile_options(sim_runtime_test PRIVATE -O0)
if(TARGET lanewise_blas)
  target_sources(sim_runtime_test PRIVATE blas_test.cpp)
  target_link_libraries(sim_runtime_test PRIVATE lanewise_blas)
else()
  message(STATUS "skipped: the tests of hipBLAS need libopenblas-serial-dev")
endif()

lanewise_add_program_test(runtime.api api_test)
