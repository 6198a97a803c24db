# One folder for each part of the simulator.
add_subdirectory(tools)
add_subdirectory(race)
add_subdirectory(hooks)
add_subdirectory(memory)
add_subdirectory(report)
add_subdirectory(execution)
add_subdirectory(runtime)
add_subdirectory(schedules)
