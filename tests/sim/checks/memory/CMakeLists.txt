# The compiler's hooks differ with optimisation, so the checks are tested both ways.
foreach(level O0 O2)
  lanewise_add_test(memory_${level}_test bounds_test.cpp pointers_test.cpp unwritten_test.cpp)
  target_compile_options(memory_${level}_test PRIVATE -${level})
  lanewise_add_red_zones(memory_${level}_test)
endforeach()
# These options come last. The checks read types, and a sanitizer must leave the planted faults to them.
set_source_files_properties(bounds_test.cpp pointers_test.cpp unwritten_test.cpp PROPERTIES COMPILE_OPTIONS
  "-g2;-fno-sanitize=null,pointer-overflow,object-size,bounds;$<$<CXX_COMPILER_ID:Clang>:-mllvm=-asan-globals=0>")

lanewise_add_test(written_bytes_test written_bytes_test.cpp)
