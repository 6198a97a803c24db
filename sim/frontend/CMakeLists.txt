target_sources(lanewise_sim PRIVATE runtime/device_hooks.cpp runtime/host_hooks.cpp runtime/kernels.cpp runtime/resume.cpp)
target_include_directories(lanewise_sim PRIVATE include)

# One major version of LLVM, since its interface and its bitcode change with each.
find_path(LANEWISE_LLVM_HEADERS llvm/IR/Module.h PATHS /usr/lib/llvm-19/include NO_DEFAULT_PATH)
find_library(LANEWISE_LLVM LLVM-19)
if(NOT LANEWISE_LLVM_HEADERS OR NOT LANEWISE_LLVM)
  message(STATUS "llvm-19-dev is not installed, so lanewise-hipcc will lack --device-pass")
  return()
endif()

add_executable(lanewise-lower
  compiler/accesses.cpp compiler/debug_copies.cpp compiler/host_accesses.cpp compiler/ir.cpp compiler/link.cpp
  compiler/loops.cpp compiler/lower.cpp compiler/main.cpp compiler/positions.cpp compiler/retarget.cpp
  compiler/unwritten_locals.cpp compiler/uses.cpp)
target_include_directories(lanewise-lower PRIVATE ..)
target_include_directories(lanewise-lower SYSTEM PRIVATE ${LANEWISE_LLVM_HEADERS})
target_link_libraries(lanewise-lower PRIVATE ${LANEWISE_LLVM} lanewise_warnings)
target_compile_features(lanewise-lower PRIVATE cxx_std_20)
# Its time is spent inside LLVM, and optimising it would treble the time of its build.
target_compile_options(lanewise-lower PRIVATE -O0)
# LLVM's inline code and its library must agree on what is poisoned, and the library has no sanitizers.
target_compile_options(lanewise-lower PRIVATE -fno-sanitize=all)
target_link_options(lanewise-lower PRIVATE -fno-sanitize=all)
target_precompile_headers(lanewise-lower PRIVATE compiler/ir.hpp)
set_target_properties(lanewise-lower PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/lanewise)
