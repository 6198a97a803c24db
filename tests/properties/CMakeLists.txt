lanewise_add_properties(planted_properties planted.cpp)
lanewise_add_properties(shallow_properties shallow.cpp ${PROJECT_SOURCE_DIR}/properties/runner/verify_main.cpp)
lanewise_add_properties(awkward_properties awkward.cpp)
set_target_properties(awkward_properties planted_properties shallow_properties
  PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME verify.junit COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/junit_test)
set_tests_properties(verify.junit PROPERTIES ENVIRONMENT PROGRAM=$<TARGET_FILE:awkward_properties>)

lanewise_add_test(runner_test corpus_test.cpp runner_test.cpp)
target_compile_definitions(runner_test PRIVATE
  PLANTED_PROGRAM="$<TARGET_FILE:planted_properties>" SHALLOW_PROGRAM="$<TARGET_FILE:shallow_properties>")
target_link_libraries(runner_test PRIVATE GTest::gmock)
set_target_properties(runner_test PROPERTIES LANEWISE_NO_HOOKS ON)
target_compile_options(runner_test PRIVATE -O0)
add_dependencies(runner_test planted_properties shallow_properties)
