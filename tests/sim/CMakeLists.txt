# A Python script that uses the tools as support/programs.py does: lanewise_add_program_test(name script argument...).
function(lanewise_add_program_test name script)
  add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT
    "LANEWISE_PROGRAMS=$<TARGET_FILE_DIR:lanewise-run>;PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/support;PYTHONDONTWRITEBYTECODE=1")
endfunction()

# One folder for each layer of the simulator. The tools come first, since other tests use their helpers.
add_subdirectory(tools)
add_subdirectory(order)
add_subdirectory(schedules)
add_subdirectory(engine)
add_subdirectory(checks/memory)
add_subdirectory(checks/race)
add_subdirectory(search)
add_subdirectory(report)
add_subdirectory(report/timeline)
add_subdirectory(runtime)
add_subdirectory(runtime/hooks)
add_subdirectory(frontend)
add_subdirectory(machine_code)
