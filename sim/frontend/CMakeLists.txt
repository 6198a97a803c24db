target_sources(lanewise_sim PRIVATE runtime/device_hooks.cpp runtime/host_hooks.cpp runtime/kernels.cpp runtime/resume.cpp
  runtime/device_heap.cpp runtime/ptx_floats.cpp runtime/ptx_registers.cpp runtime/shared_addresses.cpp
  runtime/split_barriers.cpp)
target_include_directories(lanewise_sim PRIVATE include)

# The library's NVIDIA back end, for clang. It lacks nvcc's constraint "C", and lanewise-lower pastes any constant string.
foreach(header IN ITEMS device host)
  set(original ${PROJECT_SOURCE_DIR}/gpu/nvidia/include/lanewise/backend/${header}.hpp)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
  file(READ ${original} text)
  string(REPLACE [["C"(]] [["l"(]] text "${text}")
  file(CONFIGURE OUTPUT nvidia/lanewise/backend/${header}.hpp CONTENT "@text@" @ONLY)
endforeach()

# One major version of LLVM, since its interface and its bitcode change with each.
find_path(LANEWISE_LLVM_HEADERS llvm/IR/Module.h PATHS /usr/lib/llvm-19/include NO_DEFAULT_PATH)
find_library(LANEWISE_LLVM LLVM-19)
if(NOT LANEWISE_LLVM_HEADERS OR NOT LANEWISE_LLVM)
  message(STATUS "llvm-19-dev is not installed, so lanewise-hipcc will not work")
  return()
endif()

add_executable(lanewise-lower
  compiler/accesses.cpp compiler/amd_assembly.cpp compiler/assembly.cpp compiler/debug_copies.cpp
  compiler/host_accesses.cpp compiler/ir.cpp compiler/link.cpp compiler/loops.cpp compiler/lower.cpp compiler/main.cpp
  compiler/matrices.cpp compiler/names.cpp compiler/positions.cpp compiler/ptx_asynchronous.cpp compiler/ptx_bits.cpp
  compiler/ptx_comparisons.cpp compiler/ptx_emitter.cpp compiler/ptx_floats.cpp compiler/ptx_integers.cpp
  compiler/ptx_matrices.cpp compiler/ptx_memory.cpp compiler/ptx_statement.cpp compiler/ptx_syntax.cpp
  compiler/ptx_threads.cpp compiler/quiet_loads.cpp compiler/retarget.cpp compiler/runtime_calls.cpp compiler/stretches.cpp
  compiler/unwritten_locals.cpp compiler/uses.cpp)
target_sources(lanewise-lower PRIVATE compiler/variable_table.cpp)
target_include_directories(lanewise-lower PRIVATE .. ../include ${PROJECT_SOURCE_DIR}/include)
target_include_directories(lanewise-lower SYSTEM PRIVATE ${LANEWISE_LLVM_HEADERS})
target_link_libraries(lanewise-lower PRIVATE ${LANEWISE_LLVM} lanewise_warnings)
target_compile_features(lanewise-lower PRIVATE cxx_std_20)
# Its time is spent inside LLVM, and optimising it would treble the time of its build.
target_compile_options(lanewise-lower PRIVATE -O0)
# LLVM's inline code and its library must agree on what is poisoned, and the library has no sanitizers.
target_compile_options(lanewise-lower PRIVATE -fno-sanitize=all)
target_link_options(lanewise-lower PRIVATE -fno-sanitize=all)
target_precompile_headers(lanewise-lower PRIVATE compiler/ir.hpp <llvm/IR/DebugInfoMetadata.h> <llvm/IR/InlineAsm.h>)
set_target_properties(lanewise-lower PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lanewise)
