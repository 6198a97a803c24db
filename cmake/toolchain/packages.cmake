# What find_package gives for CUDAToolkit, hip and hipblas. lanewise-hipcc brings the simulator's headers and libraries
# itself, so the targets are empty.
set(CUDAToolkit_VERSION 12.0.0)
set(CUDAToolkit_VERSION_MAJOR 12)
set(CUDAToolkit_VERSION_MINOR 0)
set(CUDAToolkit_VERSION_PATCH 0)
set(CUDAToolkit_BIN_DIR "${LANEWISE_PREFIX}/bin")
set(CUDAToolkit_LIBRARY_DIR "${LANEWISE_PREFIX}/lib/lanewise")
set(CUDAToolkit_INCLUDE_DIRS "${CMAKE_CURRENT_LIST_DIR}")
set(CUDAToolkit_NVCC_EXECUTABLE "${LANEWISE_HIPCC}")
set(hip_VERSION 6.2.0)
set(hip_VERSION_MAJOR 6)
set(hip_VERSION_MINOR 2)
set(hip_INCLUDE_DIRS "${CMAKE_CURRENT_LIST_DIR}")
set(HIP_PLATFORM amd)
if(TARGET CUDA::cudart)
  return()
endif()

foreach(_lanewise_target IN ITEMS CUDA::toolkit CUDA::cudart CUDA::cudart_static CUDA::cuda_driver CUDA::cublas
    CUDA::cublas_static CUDA::cublasLt CUDA::cublasLt_static CUDA::nvToolsExt CUDA::nvtx3 hip::host hip::amdhip64 hip::device
    roc::hipblas)
  add_library(${_lanewise_target} INTERFACE IMPORTED GLOBAL)
endforeach()

# As ROCm's does, this makes HIP of the C++ sources of whatever links it.
set(_lanewise_flags "SHELL:-x hip")
foreach(_lanewise_gpu IN LISTS GPU_TARGETS AMDGPU_TARGETS CMAKE_HIP_ARCHITECTURES)
  list(APPEND _lanewise_flags --offload-arch=${_lanewise_gpu})
endforeach()
set_property(TARGET hip::device PROPERTY INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:${_lanewise_flags}>")
set_property(TARGET hip::host hip::device PROPERTY INTERFACE_COMPILE_DEFINITIONS __HIP_PLATFORM_AMD__)
