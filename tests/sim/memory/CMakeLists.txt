# The compiler's hooks differ with optimisation, so the checks are tested both ways.
foreach(level O0 O2)
  lanewise_add_test(memory_${level}_test bounds_test.cpp pointers_test.cpp unwritten_test.cpp)
  target_compile_options(memory_${level}_test PRIVATE -${level})
  lanewise_add_red_zones(memory_${level}_test)
endforeach()
# Coming last, this overrides -g1: the checks read types from the debug information.
set_source_files_properties(bounds_test.cpp pointers_test.cpp unwritten_test.cpp PROPERTIES COMPILE_OPTIONS -g2)

lanewise_add_test(written_bytes_test written_bytes_test.cpp)
