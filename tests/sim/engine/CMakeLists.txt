lanewise_add_test(sim_engine_test backend_test.cpp crash_test.cpp findings_test.cpp)
target_include_directories(sim_engine_test PRIVATE ../..)
set_source_files_properties(crash_test.cpp PROPERTIES COMPILE_OPTIONS -O0)

lanewise_add_simulated_test(sim_position_test convergence_test.cpp progress_test.cpp)
target_include_directories(sim_position_test PRIVATE ../..)

add_executable(stack_overrun stack_overrun.cpp)
target_link_libraries(stack_overrun PRIVATE lanewise::sim lanewise_warnings)
target_compile_options(stack_overrun PRIVATE -fsanitize=address -fno-sanitize=undefined -O0 -g)
target_link_options(stack_overrun PRIVATE -fsanitize=address)
set_target_properties(stack_overrun PROPERTIES LANEWISE_NO_HOOKS ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME asan.reports_a_stack_overrun_in_a_kernel_at_its_line COMMAND stack_overrun)
set_tests_properties(asan.reports_a_stack_overrun_in_a_kernel_at_its_line PROPERTIES PASS_REGULAR_EXPRESSION
  "the correct launch has passed.*stack-buffer-overflow.*#0 [^\n]*stack_overrun.cpp:1000")
