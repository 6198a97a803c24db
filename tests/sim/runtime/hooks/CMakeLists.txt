lanewise_add_test(hooks_test hooks_test.cpp)
