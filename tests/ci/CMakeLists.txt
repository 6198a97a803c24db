add_test(NAME ci.coverage COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/coverage_test)
add_test(NAME ci.headers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers_test)
add_test(NAME ci.includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/includes_test)
add_test(NAME ci.mutants COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/mutants_test)

if(LANEWISE_PROPERTIES)
  add_subdirectory(${PROJECT_SOURCE_DIR}/ci/mutants-support ${PROJECT_BINARY_DIR}/mutants EXCLUDE_FROM_ALL)
endif()
