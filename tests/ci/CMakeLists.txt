add_test(NAME ci.includes COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/includes_test)
