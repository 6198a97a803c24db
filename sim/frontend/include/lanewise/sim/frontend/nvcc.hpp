#pragma once

// What nvcc gives a CUDA file before its first line.

#include <cuda_runtime.h>

#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
#define __NVCC__ 1

// The toolkit's headers for these bring its own __half with them.
#define CCCL_DISABLE_NVFP6_SUPPORT
