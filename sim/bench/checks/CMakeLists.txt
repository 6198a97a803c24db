# Only the kernels get the hooks, so that the time is theirs.
add_library(lanewise_bench_checks_kernels OBJECT EXCLUDE_FROM_ALL scans.cpp)
target_link_libraries(lanewise_bench_checks_kernels PRIVATE lanewise::sim lanewise_warnings)

find_library(OCLGRIND_RUNTIME oclgrind-rt PATH_SUFFIXES oclgrind)
find_path(OPENCL_HEADERS CL/cl.h)
if(NOT OCLGRIND_RUNTIME OR NOT OPENCL_HEADERS)
  message(STATUS "Not building lanewise-bench-checks, which needs the packages oclgrind and opencl-c-headers")
  return()
endif()

# The library calls itself libOpenCL.so, and must be found by that name before the system's loader is.
set(oclgrind ${CMAKE_CURRENT_BINARY_DIR}/libOpenCL.so)
file(CREATE_LINK ${OCLGRIND_RUNTIME} ${oclgrind} SYMBOLIC)

add_executable(lanewise-bench-checks main.cpp oclgrind_scan.cpp ../main.cpp)
set_target_properties(lanewise-bench-checks PROPERTIES LANEWISE_NO_HOOKS ON)
target_compile_definitions(lanewise-bench-checks PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_include_directories(lanewise-bench-checks SYSTEM PRIVATE ${OPENCL_HEADERS})
target_link_libraries(lanewise-bench-checks PRIVATE
  lanewise_bench_checks_kernels lanewise::sim lanewise_warnings benchmark::benchmark fmt::fmt ${oclgrind})

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=[a-z,]*address")
  message(STATUS "skipped: bench.checks measures the C library's heap, which AddressSanitizer replaces")
elseif(LANEWISE_HOOKS)
  add_test(NAME bench.checks COMMAND lanewise-bench-checks
    "--benchmark_filter=oclgrind|tiles/u32/65536/|random/65536/")
endif()
