add_test(NAME bench.reports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/reports_test)
add_test(NAME bench.results_file COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/results_file_test $<TARGET_FILE:lanewise-bench-sim>)
