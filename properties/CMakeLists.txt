find_package(Boost 1.74 REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Threads REQUIRED)

if(LANEWISE_BACKEND STREQUAL sim)
  set(program lanewise-verify)
  set(machine runner/simulated_machine.cpp)
  set(formatting fmt::fmt)
else()
  set(program lanewise-verify-gpu)
  set(machine runner/gpu_machine.cpp)
  # The program then runs on a machine that has only the GPU's own libraries.
  set(formatting fmt::fmt-header-only)
endif()

# Plain C++: no GPU compiler sees these files, or the headers that they need.
add_library(lanewise_property_runner OBJECT
  runner/attempt.cpp
  runner/fuzz.cpp
  runner/generators.cpp
  runner/main.cpp
  runner/options.cpp
  runner/recipe.cpp
  runner/report.cpp
  runner/workers.cpp)
target_include_directories(lanewise_property_runner PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(lanewise_property_runner
  PRIVATE Boost::headers CLI11::CLI11 ${formatting} rapidcheck lanewise_headers lanewise_warnings)
# Optimising these would take longer than they ever run.
set_source_files_properties(runner/options.cpp runner/report.cpp PROPERTIES COMPILE_OPTIONS -O0)

add_library(lanewise_property_text STATIC support/expect.cpp)
target_include_directories(lanewise_property_text PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(lanewise_property_text PRIVATE ${formatting} lanewise_headers lanewise_warnings)

# Host code that calls HIP.
add_library(lanewise_property_support STATIC
  ${machine}
  device/family.cpp
  device/sort_call.cpp
  support/device_buffer.cpp
  support/keys.cpp
  support/runtime.cpp
  support/scratch.cpp)
target_link_libraries(lanewise_property_support PUBLIC lanewise_property_text PRIVATE ${formatting} Threads::Threads)
lanewise_use_backend(lanewise_property_support)

# A program with lanewise-verify's flags that runs the properties in the given sources.
function(lanewise_add_properties name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE lanewise_property_runner lanewise_property_support)
  lanewise_use_backend(${name})
  if(LANEWISE_BACKEND STREQUAL sim)
    # Simulated kernels spend their time in the checks, so more would only slow the build.
    target_compile_options(${name} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
    lanewise_add_red_zones(${name})
  endif()
endfunction()

# The slowest to compile come first.
lanewise_add_properties(${program}
  device/select.cpp
  device/radix_sort.cpp
  device/inclusive_scan.cpp
  device/radix_sort_paths.cpp
  device/segmented_radix_sort.cpp
  block/radix.cpp
  device/partition.cpp
  device/exclusive_scan.cpp
  block/scan.cpp
  device/deterministic_scan.cpp
  device/reduce.cpp
  device/iterators.cpp
  device/large_scan.cpp
  device/large_select.cpp
  device/transform.cpp
  block/discontinuity.cpp
  block/exchange.cpp
  block/load_store.cpp
  block/reduce.cpp
  grid/look_back.cpp
  warp/scan.cpp
  warp/shuffle.cpp
  warp/vote.cpp)

add_test(NAME properties COMMAND ${program})
set_tests_properties(properties PROPERTIES PROCESSORS 2 SKIP_REGULAR_EXPRESSION "no GPU was found")
