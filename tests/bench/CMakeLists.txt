add_test(NAME bench.reports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/reports_test)
