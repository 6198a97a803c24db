lanewise_add_test(timeline_test page_test.cpp)
target_link_libraries(timeline_test PRIVATE lanewise_tool_support nlohmann_json::nlohmann_json)
target_compile_options(timeline_test PRIVATE -O0 -g1)
