if(NOT TARGET lanewise-lower OR NOT LANEWISE_CLANG)
  add_test(NAME frontend COMMAND ${CMAKE_COMMAND} -E echo "skipped: --device-pass needs llvm-19-dev and clang-19")
  set_tests_properties(frontend PROPERTIES SKIP_REGULAR_EXPRESSION skipped)
  return()
endif()

set(programs $<TARGET_FILE_DIR:lanewise-run>)
foreach(group IN ITEMS cases faults language library runs tools)
  add_test(NAME frontend.${group} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/frontend_test ${group})
  set_tests_properties(frontend.${group} PROPERTIES ENVIRONMENT LANEWISE_PROGRAMS=${programs} TIMEOUT 1200)
endforeach()

# Other tests, run once more with this script for their lanewise-hipcc.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/device-pass)
file(GENERATE OUTPUT ${folder}/lanewise-hipcc
  CONTENT "#!/bin/sh\nexec '$<TARGET_FILE:lanewise-hipcc>' --device-pass -O2 \"$@\"\n"
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
add_test(NAME frontend.recorded_h100
  COMMAND ${PROJECT_SOURCE_DIR}/tests/differential/compare replay ${PROJECT_SOURCE_DIR}/tests/differential/h100.txt
          --hipcc ${folder}/lanewise-hipcc)
add_test(NAME frontend.released_tokens
  COMMAND ${PROJECT_SOURCE_DIR}/tests/released/released_test lanewise_run.test_a_token_replays_its_run
          lanewise_run.test_a_suppression_file_hides_its_findings_and_no_other)
set_tests_properties(frontend.released_tokens PROPERTIES
  ENVIRONMENT "LANEWISE_PROGRAMS=${folder};RELEASED_PROGRAMS=${programs}")
