lanewise_add_test(report_test reporter_test.cpp suppressions_test.cpp)
target_link_libraries(report_test PRIVATE nlohmann_json::nlohmann_json)
target_compile_options(report_test PRIVATE -g1)
