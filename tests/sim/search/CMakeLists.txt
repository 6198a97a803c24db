lanewise_add_test(sim_search_test explore_test.cpp litmus_test.cpp reduction_test.cpp)
target_include_directories(sim_search_test PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(sim_search_test PRIVATE -O1)
