# A library apart from lanewise::sim, so that only a program that runs as machine code links LLVM.
find_path(LANEWISE_LLVM_HEADERS llvm/IR/Module.h PATHS /usr/lib/llvm-19/include NO_DEFAULT_PATH)
find_library(LANEWISE_LLVM LLVM-19)
find_program(LANEWISE_CLANG clang++-19)
if(NOT LANEWISE_LLVM_HEADERS OR NOT LANEWISE_LLVM)
  message(STATUS "llvm-19-dev is not installed, so there will be no --machine-code")
  return()
endif()

add_library(lanewise_machine_code STATIC
  code/bundle.cpp
  code/code_object.cpp
  code/disassembler.cpp
  code/statement.cpp
  counts_file.cpp
  dispatch.cpp
  hip_entries.cpp
  instructions/access.cpp
  instructions/atomics.cpp
  instructions/cache_control.cpp
  instructions/comparisons.cpp
  instructions/control.cpp
  instructions/conversions.cpp
  instructions/cross_lane.cpp
  instructions/decode.cpp
  instructions/dot_products.cpp
  instructions/lds_access.cpp
  instructions/memory_access.cpp
  instructions/scalar_arithmetic.cpp
  instructions/vector_encodings.cpp
  instructions/vector_float.cpp
  instructions/vector_integer.cpp
  instructions/vector_step.cpp
  instructions/waits.cpp
  program.cpp
  registry.cpp
  resident_block.cpp
  start_state.cpp
  state/cache.cpp
  state/counts.cpp
  state/global_memory.cpp
  state/local_data_share.cpp
  state/printing.cpp
  state/wait_counts.cpp)
target_include_directories(lanewise_machine_code PUBLIC include)
target_include_directories(lanewise_machine_code SYSTEM PRIVATE ${LANEWISE_LLVM_HEADERS})
target_link_libraries(lanewise_machine_code PUBLIC lanewise_sim_internals PRIVATE ${LANEWISE_LLVM} lanewise_warnings)
set_target_properties(lanewise_machine_code PROPERTIES LANEWISE_NO_HOOKS ON)
# A fused instruction is written as one, and no other may become one.
target_compile_options(lanewise_machine_code PRIVATE -ffp-contract=off)
target_precompile_headers(lanewise_machine_code PRIVATE <algorithm> <cmath> <deque> <map> <memory> <optional> <random>
  <span> <string> <vector> <fmt/core.h>)
# Its time is spent inside LLVM, whose inline code must agree with its library on what is poisoned.
set_source_files_properties(code/code_object.cpp PROPERTIES
  COMPILE_OPTIONS "-O0;-fno-sanitize=address,undefined" SKIP_PRECOMPILE_HEADERS ON)

set(wrapped __hipRegisterFatBinary __hipUnregisterFatBinary __hipRegisterFunction __hipRegisterVar
  __hipRegisterManagedVar hipLaunchKernel hipLaunchCooperativeKernel hipGetStreamDeviceId hipGetSymbolAddress
  hipGetSymbolSize hipMemcpyToSymbol hipMemcpyToSymbolAsync hipMemcpyFromSymbol hipMemcpyFromSymbolAsync hipMemcpyHtoD
  hipMemcpyDtoH hipMemcpyDtoD hipDeviceReset hipOccupancyMaxActiveBlocksPerMultiprocessor
  hipOccupancyMaxPotentialBlockSize)
list(JOIN wrapped ",--wrap=" wrapped)
target_link_options(lanewise_machine_code INTERFACE -Wl,--wrap=${wrapped})

# ROCm's mathematics, as bitcode. Its version for gfx90a has no instruction that a later GPU lacks.
find_path(LANEWISE_DEVICE_LIBRARIES ocml.bc PATHS /usr/lib/x86_64-linux-gnu/amdgcn/bitcode NO_DEFAULT_PATH)
set(mathematics -nogpulib)
if(LANEWISE_DEVICE_LIBRARIES)
  set(mathematics ocml oclc_daz_opt_off oclc_finite_only_off oclc_unsafe_math_off oclc_correctly_rounded_sqrt_on
    oclc_isa_version_90a)
  list(TRANSFORM mathematics REPLACE .+ --hip-device-lib=\\0.bc)
  list(APPEND mathematics --hip-device-lib-path=${LANEWISE_DEVICE_LIBRARIES})
endif()

# With `clang++-19 --config FILE`, a HIP program is built for AMD as usual, and linked with the interpreter.
function(write_clang_config file interpreter simulator)
  separate_arguments(own_flags UNIX_COMMAND "${CMAKE_CXX_FLAGS} ${CMAKE_EXE_LINKER_FLAGS}")
  list(TRANSFORM ARGN PREPEND -I OUTPUT_VARIABLE folders)
  set(words -std=gnu++20 --rocm-path=/usr ${mathematics} ${folders} --include=lanewise/sim/machine_code/prelude.hpp
    -no-hip-rt -fuse-ld=lld -pthread -Wl,--wrap=${wrapped} ${LANEWISE_HOOK_LINK_FLAGS} ${own_flags})
  foreach(library ${interpreter} ${simulator} $<TARGET_FILE:Boost::fiber> $<TARGET_FILE:Boost::context>
          $<TARGET_FILE:fmt::fmt> ${LANEWISE_LLVM} -ldw -lelf)
    list(APPEND words -Xlinker ${library})
  endforeach()
  list(JOIN words "\"\n\"" lines)
  file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/${file} CONTENT "\"${lines}\"\n")
endfunction()
write_clang_config(lib/lanewise/machine-code.cfg $<TARGET_FILE:lanewise_machine_code> $<TARGET_FILE:lanewise_sim>
  ${CMAKE_CURRENT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/gpu/amd/include ${PROJECT_SOURCE_DIR}/include)
write_clang_config(to-install/machine-code.cfg "<CFGDIR>/$<TARGET_FILE_NAME:lanewise_machine_code>"
  "<CFGDIR>/$<TARGET_FILE_NAME:lanewise_sim>" <CFGDIR>/../../include/lanewise/backends/machine-code
  <CFGDIR>/../../include/lanewise/backends/hip <CFGDIR>/../../include)

find_path(LANEWISE_HIP_HEADERS hip/amd_detail/amd_hip_runtime.h PATHS /usr/include NO_DEFAULT_PATH)
if(LANEWISE_CLANG AND LANEWISE_HIP_HEADERS AND EXISTS /usr/lib/llvm-19/bin/ld.lld)
  include(${PROJECT_SOURCE_DIR}/cmake/machine_code.cmake)
endif()
