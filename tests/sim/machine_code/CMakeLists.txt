if(NOT COMMAND lanewise_add_machine_code_program)
  add_test(NAME machine_code COMMAND ${CMAKE_COMMAND} -E echo
    "skipped: it needs clang-19, lld-19, llvm-19-dev and libamdhip64-dev")
  set_tests_properties(machine_code PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

# `ci/amd machine-code` adds the other GPUs.
set(gpus gfx942 gfx1100)
set(here ${CMAKE_CURRENT_BINARY_DIR})
lanewise_add_machine_code_program(machine_code_arithmetic PROGRAM ${here}/arithmetic/arithmetic
  SOURCES arithmetic.hip GPUS ${gpus})
lanewise_add_machine_code_program(machine_code_cases PROGRAM ${here}/cases/cases
  SOURCES cases.hip GPUS ${gpus} FLAGS -gline-tables-only)
foreach(gpu IN LISTS gpus)
  add_test(NAME machine_code.${gpu} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/machine_code_test ${here} ${gpu})
endforeach()

if(TARGET lanewise_machine_code_runner)
  # Device-level properties that are quick to compile. The rest run in `ci/amd machine-code`.
  set(sample device/deterministic_scan.cpp device/radix_sort.cpp)
  get_target_property(support lanewise_property_support SOURCES)
  list(TRANSFORM sample PREPEND ../../../properties/)
  list(TRANSFORM support PREPEND ../../../properties/)
  lanewise_add_machine_code_program(machine_code_sample PROGRAM ${here}/sample/lanewise-verify
    SOURCES ${sample} WITHOUT_KERNELS ${support} GPUS ${gpus})
  target_link_libraries(machine_code_sample PRIVATE lanewise_machine_code_runner)
  add_test(NAME machine_code.tools
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tools_test $<TARGET_FILE_DIR:lanewise-run> ${here}/sample)
endif()
