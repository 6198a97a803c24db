# One of the examples needs the properties.
if(LANEWISE_PROPERTIES)
  add_test(NAME docs.snippets COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/snippets_test ${PROJECT_BINARY_DIR}/docs/examples)
endif()
