find_package(Boost 1.74 CONFIG REQUIRED)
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

set(public_headers ${CMAKE_CURRENT_SOURCE_DIR}/include)

# Plain C++: no GPU compiler sees these files, or the headers that they need.
add_library(lanewise_property_runner OBJECT
  framework/expect.cpp
  framework/registry.cpp
  framework/trial.cpp
  runner/attempt.cpp
  runner/corpus.cpp
  runner/coverage.cpp
  runner/fuzz.cpp
  runner/generators.cpp
  runner/junit.cpp
  runner/machine_code.cpp
  runner/main.cpp
  runner/options.cpp
  runner/program.cpp
  runner/recipe.cpp
  runner/report.cpp
  runner/shrink.cpp
  runner/workers.cpp)
target_include_directories(lanewise_property_runner PRIVATE ${PROJECT_SOURCE_DIR} ${public_headers})
target_link_libraries(lanewise_property_runner
  PRIVATE Boost::headers CLI11::CLI11 ${formatting} rapidcheck lanewise_headers lanewise_warnings)
# g++ 13 wrongly warns of array bounds inside fmt 9's headers, which on a GPU are compiled along with these files.
if(NOT LANEWISE_BACKEND STREQUAL sim)
  target_compile_options(lanewise_property_runner PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-array-bounds;-Wno-stringop-overflow>")
endif()
# Optimising these would take longer than they ever run.
set_source_files_properties(runner/corpus.cpp runner/junit.cpp runner/options.cpp runner/program.cpp runner/report.cpp
  runner/machine_code.cpp runner/shrink.cpp PROPERTIES COMPILE_OPTIONS -O0)

# What users link: the runner with its main(), and the host code that calls HIP.
add_library(lanewise_properties STATIC ${machine} framework/device_buffer.cpp support/runtime.cpp)
add_library(lanewise::properties ALIAS lanewise_properties)
lanewise_use_backend(lanewise_properties)
target_sources(lanewise_properties PRIVATE $<TARGET_OBJECTS:lanewise_property_runner>)
target_include_directories(lanewise_properties PRIVATE ${PROJECT_SOURCE_DIR} PUBLIC $<BUILD_INTERFACE:${public_headers}>)
target_link_libraries(lanewise_properties
  PUBLIC lanewise::${LANEWISE_BACKEND}
  PRIVATE $<BUILD_INTERFACE:${formatting}> $<BUILD_INTERFACE:$<TARGET_NAME_IF_EXISTS:lanewise_sim_internals>> rapidcheck)

# What the library's own properties share.
set(support device/column.cpp device/family.cpp device/overlap.cpp device/prepared_call.cpp device/scripted_call.cpp
  device/sort_call.cpp support/keys.cpp support/scratch.cpp)
add_library(lanewise_property_support STATIC ${support})
target_include_directories(lanewise_property_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(lanewise_property_support PUBLIC lanewise_properties PRIVATE ${formatting} Threads::Threads)
lanewise_use_backend(lanewise_property_support)

# A program with lanewise-verify's flags that runs the properties in the given sources.
function(lanewise_add_properties name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE lanewise_property_support)
  lanewise_use_backend(${name})
  if(LANEWISE_BACKEND STREQUAL sim)
    # Simulated kernels spend their time in the checks, so more would only slow the build.
    target_compile_options(${name} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
    lanewise_add_red_zones(${name})
  endif()
endfunction()

# The device-level calls take longest to compile, so they come first.
set(sources "")
foreach(folder device block grid litmus warp)
  file(GLOB found RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(APPEND sources ${found})
endforeach()
list(REMOVE_ITEM sources ${support})
lanewise_add_properties(${program} ${sources} runner/verify_main.cpp)

option(LANEWISE_COUNT_LIBRARY_LINES "Count the library's lines as the properties run, for ci/coverage; needs clang" OFF)
if(LANEWISE_COUNT_LIBRARY_LINES)
  set(counting -fprofile-instr-generate=${PROJECT_BINARY_DIR}/profiles/%m.profraw)
  target_compile_options(${program} PRIVATE ${counting} -fcoverage-mapping)
  target_link_options(${program} PRIVATE ${counting})
endif()

add_test(NAME properties COMMAND ${program})
set_tests_properties(properties PROPERTIES PROCESSORS 2 SKIP_REGULAR_EXPRESSION "no GPU was found")

if(COMMAND lanewise_add_machine_code_program)
  # The runner once more, without the hooks of the source-level checks.
  add_library(lanewise_machine_code_runner STATIC EXCLUDE_FROM_ALL ${machine} framework/device_buffer.cpp
    runner/machine_code_main.cpp support/runtime.cpp
    $<FILTER:$<TARGET_OBJECTS:lanewise_property_runner>,EXCLUDE,runner/main.cpp>)
  target_include_directories(lanewise_machine_code_runner PRIVATE ${PROJECT_SOURCE_DIR} ${public_headers})
  target_link_libraries(lanewise_machine_code_runner PRIVATE lanewise_sim_internals lanewise_warnings rapidcheck)
  target_compile_options(lanewise_machine_code_runner PRIVATE -O0)
  set_target_properties(lanewise_machine_code_runner PROPERTIES LANEWISE_NO_HOOKS ON)

  # What lanewise-verify --machine-code runs. Each GPU's code takes minutes to compile, so none is built by default.
  lanewise_add_machine_code_program(machine-code PROGRAM ${PROJECT_BINARY_DIR}/lib/lanewise/machine-code/lanewise-verify
    SOURCES ${sources} WITHOUT_KERNELS ${support})
  target_link_libraries(machine-code PRIVATE lanewise_machine_code_runner)
endif()
