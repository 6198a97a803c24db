add_test(NAME docs.links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/pages_test links)
set(pages README docs/tutorial-checking docs/tutorial-library docs/debugging docs/findings)

# Some of the examples need the properties.
if(LANEWISE_PROPERTIES)
  add_test(NAME docs.snippets COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/snippets_test ${PROJECT_BINARY_DIR}/docs/examples)
  list(APPEND pages docs/tutorial-fuzzing)
endif()

foreach(page IN LISTS pages)
  cmake_path(GET page FILENAME name)
  add_test(NAME docs.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/pages_test ${PROJECT_BINARY_DIR} ${page}.md)
endforeach()
set_tests_properties(docs.findings PROPERTIES ENVIRONMENT LANEWISE_CLANG=${PROJECT_BINARY_DIR}/tests/faults/precompiling_clang)
