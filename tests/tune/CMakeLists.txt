add_test(NAME tune.search COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tune_test Search)
add_test(NAME tune.command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/tune_test Command)
set_tests_properties(tune.command PROPERTIES ENVIRONMENT HIPCC=$<TARGET_FILE:lanewise-hipcc>)

# The tuner compiles these itself. This target is how clang-tidy finds them.
add_library(tuner_sources OBJECT EXCLUDE_FROM_ALL every_workload.cpp
  ${PROJECT_SOURCE_DIR}/gpu/tune/race.cpp ${PROJECT_SOURCE_DIR}/gpu/workloads/measure.cpp)
target_include_directories(tuner_sources PRIVATE ${PROJECT_SOURCE_DIR})
lanewise_use_backend(tuner_sources)
