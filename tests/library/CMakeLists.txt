lanewise_add_test(library_test arguments_test.cpp core_test.cpp device_calls_test.cpp iterator_calls_test.cpp
                  known_scan_faults_test.cpp known_select_faults_test.cpp known_sort_faults_test.cpp user_types_test.cpp)
target_link_libraries(library_test PRIVATE lanewise_property_support GTest::gmock)
lanewise_optimise_lightly(library_test)

# Fully optimised: what -O1 leaves on a stack makes a polling loop repeat later, and the searches several times longer.
lanewise_add_test(every_interleaving_test every_interleaving_test.cpp)
target_link_libraries(every_interleaving_test PRIVATE lanewise_property_support)

add_test(NAME library.compile_errors COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/compile_errors_test ${CMAKE_CXX_COMPILER})
