lanewise_add_test(race_agreement_test agreement_test.cpp reference_model.cpp shadow_page_test.cpp trace.cpp)
set_target_properties(race_agreement_test PROPERTIES LANEWISE_NO_HOOKS ON)

if(LANEWISE_HOOKS)
  lanewise_add_test(race_test block_test.cpp fixture.cpp grid_test.cpp per_thread_test.cpp stream_rules_test.cpp
    stream_test.cpp)
  set_source_files_properties(per_thread_test.cpp stream_rules_test.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

# These verdicts rest on branches and the rounds of loops, which only lanewise-hipcc's code shows.
lanewise_add_simulated_test(race_update_test fast_path_test.cpp update_test.cpp volatile_test.cpp fixture.cpp)
