add_custom_command(OUTPUT line_tables_only.o
  COMMAND ${LANEWISE_CLANG} -std=c++20 -g1 -fPIC -c ${CMAKE_CURRENT_SOURCE_DIR}/line_tables_only.cpp -o line_tables_only.o
  DEPENDS line_tables_only.cpp
  VERBATIM)

lanewise_add_test(report_test reporter_test.cpp suppressions_test.cpp symbols_test.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/line_tables_only.o)
target_link_libraries(report_test PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(report_test PRIVATE -g1)

add_custom_command(OUTPUT scenes
  COMMAND lanewise-hipcc -MMD ${CMAKE_CURRENT_SOURCE_DIR}/scenes.hip -o ${CMAKE_CURRENT_BINARY_DIR}/scenes
  DEPENDS lanewise-hipcc lanewise_sim
  DEPFILE scenes.d
  VERBATIM)
add_custom_target(report_scenes ALL DEPENDS scenes lanewise-run)

foreach(test reading debugging sarif sarif_schema)
  add_test(NAME report.${test} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/reports_test --verbose ${test})
  set_tests_properties(report.${test} PROPERTIES SKIP_REGULAR_EXPRESSION "OK .skipped" ENVIRONMENT
    "LANEWISE_PROGRAMS=$<TARGET_FILE_DIR:lanewise-run>;LANEWISE_SCENES=${CMAKE_CURRENT_BINARY_DIR}/scenes")
endforeach()
