# The stored programs are built as a user's are, without our warnings. They stay out of clang-tidy's list of files.
set(CMAKE_EXPORT_COMPILE_COMMANDS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_compile_options(-O0)

function(add_released_test name)
  add_test(NAME released.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/released_test ${name})
  set_tests_properties(released.${name} PROPERTIES
    ENVIRONMENT "LANEWISE_PROGRAMS=$<TARGET_FILE_DIR:lanewise-run>;RELEASED_PROGRAMS=${CMAKE_CURRENT_BINARY_DIR}")
endfunction()

foreach(example last_block own_kernel scan select sort)
  add_executable(released_${example} 0.1.0/examples/${example}.cpp)
  target_link_libraries(released_${example} PRIVATE lanewise::sim)
  add_test(NAME released.example.${example} COMMAND released_${example})
endforeach()
target_link_libraries(released_last_block PRIVATE GTest::gtest_main)
add_released_test(lanewise_run)

if(LANEWISE_PROPERTIES)
  add_executable(released_own_property 0.1.0/examples/own_property.cpp)
  add_executable(faulty_properties 0.1.0/faulty_properties.cpp)
  target_link_libraries(released_own_property PRIVATE lanewise::properties)
  target_link_libraries(faulty_properties PRIVATE lanewise::properties)
  add_test(NAME released.example.own_property COMMAND released_own_property --no-corpus)
  add_released_test(user_properties)
  add_released_test(lanewise_verify)
endif()
