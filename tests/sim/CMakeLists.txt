# One folder for each part of the simulator.
add_subdirectory(tools)
add_subdirectory(race)
