# Describes lanewise-hipcc to CMake as its compiler of CUDA and of HIP. CMake would tell those from the workings of nvcc
# and ROCm, but it does not look if the build folder already has its description of them.

set(CMAKE_CUDA_COMPILER "${LANEWISE_HIPCC}" CACHE FILEPATH "CUDA compiler" FORCE)
set(CMAKE_HIP_COMPILER "${LANEWISE_HIPCC}" CACHE FILEPATH "HIP compiler" FORCE)
set(CMAKE_EXECUTABLE_FORMAT ELF CACHE INTERNAL "")
find_program(CMAKE_AR ar REQUIRED)
find_program(CMAKE_RANLIB ranlib REQUIRED)
find_program(CMAKE_LINKER ld REQUIRED)

# Projects often test these before they choose their own, so the defaults come only once a language is enabled.
set(_lanewise_CUDA_default [[
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  set(CMAKE_CUDA_ARCHITECTURES 90 CACHE STRING "CUDA architectures")
endif()
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)]])
set(_lanewise_HIP_default [[
if(NOT DEFINED CMAKE_HIP_ARCHITECTURES)
  set(CMAKE_HIP_ARCHITECTURES gfx90a CACHE STRING "HIP architectures")
endif()]])

function(_lanewise_describe language id version)
  set(CMAKE_${language}_COMPILER "${LANEWISE_HIPCC}")
  set(CMAKE_${language}_COMPILER_ID ${id})
  set(CMAKE_${language}_COMPILER_VERSION ${version})
  set(CMAKE_${language}_PLATFORM_ID Linux)
  set(CMAKE_${language}_COMPILER_ABI ELF)
  set(CMAKE_${language}_SIZEOF_DATA_PTR 8)
  set(CMAKE_${language}_LIBRARY_ARCHITECTURE x86_64-linux-gnu)
  set(CMAKE_${language}_IMPLICIT_INCLUDE_DIRECTORIES /usr/include)
  set(CMAKE_${language}_STANDARD_COMPUTED_DEFAULT 17)
  set(CMAKE_${language}_EXTENSIONS_COMPUTED_DEFAULT ON)
  string(TOLOWER ${language} prefix)
  foreach(standard IN LISTS ARGN)
    set(CMAKE_${language}${standard}_COMPILE_FEATURES ${prefix}_std_${standard})
    list(APPEND CMAKE_${language}_COMPILE_FEATURES ${prefix}_std_${standard})
  endforeach()

  set(CMAKE_CUDA_HOST_COMPILER "")
  set(CMAKE_CUDA_HOST_LINK_LAUNCHER "${LANEWISE_HIPCC}")
  set(CMAKE_CUDA_SIMULATE_ID GNU)
  set(CMAKE_CUDA_COMPILER_TOOLKIT_VERSION ${version})
  set(CMAKE_CUDA_COMPILER_TOOLKIT_ROOT "${LANEWISE_PREFIX}")
  set(CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  foreach(choice IN ITEMS ALL ALL_MAJOR NATIVE)
    set(CMAKE_CUDA_ARCHITECTURES_${choice} 90)
  endforeach()
  set(CMAKE_HIP_COMPILER_FRONTEND_VARIANT GNU)
  set(CMAKE_HIP_COMPILER_ROCM_ROOT "${LANEWISE_PREFIX}")

  file(READ "${CMAKE_ROOT}/Modules/CMake${language}Compiler.cmake.in" template)
  file(CONFIGURE OUTPUT "${CMAKE_PLATFORM_INFO_DIR}/CMake${language}Compiler.cmake"
    CONTENT "${template}\nset(CMAKE_${language}_COMPILER_WORKS TRUE)\n${_lanewise_${language}_default}\n" @ONLY)
endfunction()

_lanewise_describe(CUDA NVIDIA 12.0.0 03 11 14 17 20)
_lanewise_describe(HIP Clang 19.0.0 98 11 14 17 20 23)
