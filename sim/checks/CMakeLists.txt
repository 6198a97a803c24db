target_sources(lanewise_sim PRIVATE checks.cpp)
add_subdirectory(memory)
add_subdirectory(race)
