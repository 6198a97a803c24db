target_sources(lanewise_sim PRIVATE access_hooks.cpp alignment_hooks.cpp atomic_hooks.cpp math_hooks.cpp)

# The flags that make a compiler call our hooks. They are for compiling only: the sanitizers' runtimes are not linked.
# Each option is one word, so that CMake neither splits nor merges them.
set(common -fsanitize=alignment -fdata-sections -U_FORTIFY_SOURCE)
set(LANEWISE_HOOK_FLAGS_GNU ${common}
  -fsanitize=thread --param=tsan-distinguish-volatile=1 -Wno-tsan
  -fno-ipa-icf  # Functions that are folded into one would share their source lines and types.
  -fno-builtin-memcpy -fno-builtin-memmove -fno-builtin-memset --include=lanewise/sim/gcc_memory_hooks.hpp
  CACHE INTERNAL "")
# Going past clang's driver lets the hooks and AddressSanitizer share a build.
set(LANEWISE_HOOK_FLAGS_Clang ${common}
  -Xclang=-fsanitize=thread -mllvm=-tsan-distinguish-volatile -mllvm=-tsan-instrument-read-before-write
  -fstandalone-debug
  CACHE INTERNAL "")
set(wrapped __ubsan_handle_type_mismatch_v1 __ubsan_handle_type_mismatch_v1_abort
  sincos sincosf modf modff frexp frexpf remquo remquof)
list(JOIN wrapped ",--wrap=" wrapped)
set(LANEWISE_HOOK_LINK_FLAGS -Wl,--wrap=${wrapped} CACHE INTERNAL "")

include(CMakeDependentOption)
cmake_dependent_option(LANEWISE_HOOKS "Compile code that links lanewise::sim with the hooks that memory checks need" ON
  "NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU OR NOT CMAKE_CXX_FLAGS MATCHES -fsanitize=[a-z,]*address" OFF)

# A target opts out by setting its property LANEWISE_NO_HOOKS.
if(LANEWISE_HOOKS)
  set(wanted "$<AND:$<COMPILE_LANGUAGE:CXX>,$<NOT:$<BOOL:$<TARGET_PROPERTY:LANEWISE_NO_HOOKS>>>>")
  set(line_tables "$<$<NOT:$<CONFIG:Debug,RelWithDebInfo>>:-g1>")
  set(hooks "$<$<CXX_COMPILER_ID:GNU>:${LANEWISE_HOOK_FLAGS_GNU}>$<$<CXX_COMPILER_ID:Clang>:${LANEWISE_HOOK_FLAGS_Clang}>")
  target_compile_options(lanewise_sim INTERFACE "$<${wanted}:${hooks};${line_tables}>")
endif()
target_link_options(lanewise_sim INTERFACE ${LANEWISE_HOOK_LINK_FLAGS})
