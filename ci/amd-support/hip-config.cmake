# Stands in for ROCm's CMake package on Debian 12, whose own needs an hipcc and device libraries too old for the newer
# targets. clang 19 compiles for them all without device libraries, since the AMD back end uses only compiler builtins.

if(TARGET hip::device)
  return()
endif()

find_library(hip_runtime amdhip64 REQUIRED)
list(TRANSFORM GPU_TARGETS PREPEND --offload-arch= OUTPUT_VARIABLE offload_flags)

add_library(hip::device INTERFACE IMPORTED GLOBAL)
target_compile_options(hip::device INTERFACE "SHELL:-x hip" --rocm-path=/usr -nogpulib ${offload_flags}
  --include=lanewise/sim/machine_code/device_library.hpp)
target_include_directories(hip::device INTERFACE ${CMAKE_CURRENT_LIST_DIR}/../../sim/machine_code/include)
target_link_libraries(hip::device INTERFACE ${hip_runtime})
