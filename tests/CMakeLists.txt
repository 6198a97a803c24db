find_package(GTest REQUIRED)
include(GoogleTest)

# A GoogleTest program on the simulator: lanewise_add_test(name source...).
function(lanewise_add_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE lanewise_sim_internals lanewise_warnings GTest::gtest_main)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endfunction()

add_subdirectory(sim)
add_subdirectory(ci)
add_subdirectory(faults)
add_subdirectory(oracle)
if(LANEWISE_PROPERTIES)
  add_subdirectory(library)
  add_subdirectory(properties)
endif()
