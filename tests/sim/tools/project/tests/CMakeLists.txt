function(expect_output name pattern)
  add_test(NAME simulate.${name} COMMAND ${ARGN})
  set_tests_properties(simulate.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${pattern}")
endfunction()

add_executable(user_rotate_test rotate_test.cc)
lanewise_simulate(user_rotate_test)
target_link_libraries(user_rotate_test PRIVATE user_kernels user_host_code)
expect_output(takes_a_cuda_program_to_sm_90 "rotate.cu:[89]: error: lockstep-race.*--replay 1:sm_90:" user_rotate_test)

file(CONFIGURE OUTPUT greeting.txt CONTENT "#define GREETING \"waves of\"")
add_custom_command(OUTPUT greeting.h COMMAND ${CMAKE_COMMAND} -E copy greeting.txt greeting.h VERBATIM)
add_executable(user_hip_in_cu hip_by_another_name.cu ${CMAKE_CURRENT_BINARY_DIR}/greeting.h)
target_include_directories(user_hip_in_cu PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
add_custom_target(user_greeting DEPENDS greeting.h)
add_dependencies(user_hip_in_cu user_greeting)
lanewise_simulate(user_hip_in_cu)
expect_output(keeps_hip_on_gfx90a "^waves of 64 lanes" user_hip_in_cu)

if(LANEWISE_PROPERTIES)
  foreach(program user_property user_property_for_one_gpu)
    add_executable(${program} first_wave.hip)
    target_link_libraries(${program} PRIVATE lanewise::properties)
  endforeach()
  lanewise_simulate(user_property)
  lanewise_simulate(user_property_for_one_gpu ARCHITECTURE gfx942)
  expect_output(fuzzes_a_property_on_every_target
    "Simulating gfx90a, gfx1030, gfx942, sm_90, gfx1100, gfx1201,.*FAIL  assumes_64.*is 32, but should be 64.*ok    sound"
    user_property --no-corpus)
  expect_output(fuzzes_a_property_on_the_named_target "Simulating gfx942,.*\n2 passed, 0 failed"
    user_property_for_one_gpu --no-corpus)
  expect_output(refuses_another_width "this program was built for gfx942, with waves of 64, which --target or --wave rules out"
    user_property_for_one_gpu --wave 32)
  expect_output(refuses_another_targets_token "token is for sm_90, but this program was built for gfx942"
    user_property_for_one_gpu --replay 1:sound:sm_90:in-order:0:1:)
endif()
