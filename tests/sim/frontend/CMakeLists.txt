foreach(group IN ITEMS cases language library runs tools)
  lanewise_add_program_test(frontend.${group} frontend_test ${group})
  set_property(TEST frontend.${group} APPEND PROPERTY ENVIRONMENT
    PRECOMPILING_CLANG=${PROJECT_BINARY_DIR}/tests/faults/precompiling_clang)
endforeach()

foreach(group IN ITEMS instructions waits built_in_rules libraries)
  lanewise_add_program_test(frontend.${group} device_test --verbose ${group})
endforeach()
set_tests_properties(frontend.libraries PROPERTIES SKIP_REGULAR_EXPRESSION "skipped '[^']* are not installed'")

# libFuzzer needs clang, whichever compiler builds the rest. To fuzz at length: ptx_fuzz CORPUS ptx_seeds.
set(parser ${PROJECT_SOURCE_DIR}/sim/frontend/compiler/ptx_syntax)
add_custom_command(OUTPUT ptx_fuzz
  COMMAND ${LANEWISE_CLANG} -std=c++20 -g1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
          --include=${parser}.cpp ${CMAKE_CURRENT_SOURCE_DIR}/ptx_fuzz.cpp -I${PROJECT_SOURCE_DIR}/sim -o ptx_fuzz
  DEPENDS ptx_fuzz.cpp ${parser}.cpp ${parser}.hpp
  VERBATIM)
add_custom_target(build_ptx_fuzz ALL DEPENDS ptx_fuzz)
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/ptx_corpus)
add_test(NAME frontend.ptx_fuzz COMMAND ${CMAKE_CURRENT_BINARY_DIR}/ptx_fuzz -seed=1 -runs=20000 -timeout=20
  ptx_corpus ${CMAKE_CURRENT_SOURCE_DIR}/ptx_seeds)

# The library's properties on its real back ends. They take long to build, so none is built by default.
if(LANEWISE_PROPERTIES)
  # CMake's unity build does not reach lanewise_simulate, so this writes a file for each of lanewise-verify's groups.
  get_target_property(files lanewise-verify SOURCES)
  list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/properties/)
  set(sources "")
  set(groups "")
  foreach(file IN LISTS files)
    get_source_file_property(group ${file} TARGET_DIRECTORY lanewise-verify UNITY_GROUP)
    if(group)
      list(APPEND groups ${group})
      string(MD5 id ${file})
      string(APPEND text_of_${group} "#define registered registered_${id}\n#include \"${file}\"\n#undef registered\n")
    else()
      list(APPEND sources ${file})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES groups)
  foreach(group IN LISTS groups)
    file(CONFIGURE OUTPUT properties/${group}.cpp CONTENT "${text_of_${group}}" @ONLY)
    list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/properties/${group}.cpp)
  endforeach()
  foreach(gpu IN ITEMS gfx90a gfx1030 sm_90)
    add_executable(lanewise-verify-${gpu} EXCLUDE_FROM_ALL ${sources})
    target_link_libraries(lanewise-verify-${gpu} PRIVATE lanewise_property_support)
    target_compile_options(lanewise-verify-${gpu} PRIVATE -O0)
    lanewise_simulate(lanewise-verify-${gpu} ARCHITECTURE ${gpu})
  endforeach()
endif()
