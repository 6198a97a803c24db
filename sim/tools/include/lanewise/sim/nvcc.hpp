#pragma once

// What nvcc gives a CUDA file before its first line.

#include <cuda_runtime.h>

#define __CUDACC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 0
#define __CUDACC_VER_BUILD__ 0
