lanewise_add_test(instrument_test instrument_test.cpp)
target_link_libraries(instrument_test PRIVATE lanewise_instrument)

# For tests that use the two programs from a shell.
add_library(lanewise_workspace INTERFACE)
target_include_directories(lanewise_workspace INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(lanewise_workspace INTERFACE LANEWISE_PROGRAMS="$<TARGET_FILE_DIR:lanewise-run>"
  LANEWISE_WORKSPACE_CLANG="$<TARGET_PROPERTY:LANEWISE_WORKSPACE_CLANG>")
target_link_libraries(lanewise_workspace INTERFACE lanewise_tool_support GTest::gmock)
add_dependencies(lanewise_workspace lanewise-run)

add_custom_command(OUTPUT trouble
  COMMAND lanewise-hipcc -MMD ${CMAKE_CURRENT_SOURCE_DIR}/programs/trouble.hip -o ${CMAKE_CURRENT_BINARY_DIR}/trouble
  DEPENDS lanewise-hipcc lanewise_sim
  DEPFILE trouble.d
  VERBATIM)

add_library(simulated_library SHARED programs/library.hip)
lanewise_simulate(simulated_library)
add_executable(simulated_library_user programs/library_user.cpp)
target_link_libraries(simulated_library_user PRIVATE simulated_library)
set_target_properties(simulated_library_user PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME simulate.shared_library COMMAND simulated_library_user)
set_tests_properties(simulate.shared_library PROPERTIES
  PASS_REGULAR_EXPRESSION "library.hip:5: error: shared-race: word in race, block 0")

add_subdirectory(project)
foreach(group IN ITEMS cmake.test_cuda cmake.test_hip cmake.test_older make)
  lanewise_add_program_test(projects.${group} projects_test ${group})
endforeach()

find_package(nlohmann_json REQUIRED)
lanewise_add_test(tools_test hipcc_test.cpp reports_test.cpp run_test.cpp signals_test.cpp ${CMAKE_CURRENT_BINARY_DIR}/trouble)
target_link_libraries(tools_test PRIVATE lanewise_workspace nlohmann_json::nlohmann_json)
target_compile_definitions(tools_test PRIVATE
  LANEWISE_TEST_PROGRAMS="${CMAKE_CURRENT_SOURCE_DIR}/programs" LANEWISE_TROUBLE="${CMAKE_CURRENT_BINARY_DIR}/trouble")
target_compile_options(tools_test PRIVATE -O0)
set_target_properties(tools_test PROPERTIES LANEWISE_NO_HOOKS ON)
