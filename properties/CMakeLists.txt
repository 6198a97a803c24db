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
# Optimising these would take longer than they ever run. A program may bring its own main().
target_compile_options(lanewise_property_runner PRIVATE -O0)
lanewise_compile_together(lanewise_property_runner runner "properties/.*")
set_source_files_properties(runner/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Simulated code spends its time in the checks, so more optimisation would only slow the build. The passes that g++ leaves
# out here come after its instrumentation, and so cannot change what the checks see. An item of a misaligned type stops its
# lane as a crash, not as `misaligned`, since a check that cannot return takes a fifth off the build.
function(lanewise_optimise_lightly target)
  if(LANEWISE_BACKEND STREQUAL sim)
    set(quicker -fno-cprop-registers -fno-dse -fno-forward-propagate -fno-if-conversion -fno-if-conversion2
      -fno-move-loop-invariants -fno-shrink-wrap -fira-region=one --param=ira-max-conflict-table-size=0
      --param=max-combine-insns=2 --param=ggc-min-heapsize=524288 -fsanitize-undefined-trap-on-error)
    target_compile_options(${target} PRIVATE "$<$<NOT:$<CONFIG:Debug>>:-O1;$<$<CXX_COMPILER_ID:GNU>:${quicker}>>")
  endif()
endfunction()

# What users link: the runner with its main(), and the host code that calls HIP.
add_library(lanewise_properties STATIC ${machine} framework/device_buffer.cpp support/runtime.cpp)
add_library(lanewise::properties ALIAS lanewise_properties)
lanewise_use_backend(lanewise_properties)
lanewise_optimise_lightly(lanewise_properties)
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
lanewise_optimise_lightly(lanewise_property_support)
if(LANEWISE_BACKEND STREQUAL sim)
  lanewise_compile_together(lanewise_property_support support "properties/.*")
endif()

# Files that instantiate many of the same kernels. g++ takes up to 1.3 GB for a group.
function(lanewise_group_properties target)
  set(device properties/device)
  lanewise_compile_together(${target} sorts "${device}/(radix_sort(_paths|_ties)?|segmented_radix_sort)")
  lanewise_compile_together(${target} runs "${device}/(by_key|neighbours|segments)")
  lanewise_compile_together(${target} selections "${device}/(large_select|partition|select|transform)")
  lanewise_compile_together(${target} scans "${device}/((deterministic|exclusive|inclusive|large)_scan|reduce)")
  lanewise_compile_together(${target} ordering "${device}/(comparison|search|topk)")
  lanewise_compile_together(${target} totals "${device}/(exact_sum|histogram|large_algorithms)")
  lanewise_compile_together(${target} types "${device}/(items|iterators|special_cases)")
  lanewise_compile_together(${target} blocks
    "properties/block/(counts|discontinuity|exchange|load_store|merge_sort|neighbours|radix|reduce|scan)")
  lanewise_compile_together(${target} warps "properties/warp/.*")
  lanewise_compile_together(${target} grids "properties/(grid|litmus)/.*")
  # Each file has a constant of this name, which CMake renames.
  set_target_properties(${target} PROPERTIES UNITY_BUILD_UNIQUE_ID registered)
endfunction()

# A program with lanewise-verify's flags that runs the properties in the given sources.
function(lanewise_add_properties name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE lanewise_property_support)
  lanewise_use_backend(${name})
  lanewise_optimise_lightly(${name})
  if(LANEWISE_BACKEND STREQUAL sim)
    lanewise_group_properties(${name})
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
