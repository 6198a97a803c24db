lanewise_add_test(oracle_test oracle_test.cpp)
target_include_directories(oracle_test PRIVATE ${PROJECT_SOURCE_DIR})
set_target_properties(oracle_test PROPERTIES LANEWISE_NO_HOOKS ON)
target_compile_options(oracle_test PRIVATE -O0)
