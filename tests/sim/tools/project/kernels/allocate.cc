#include <cuda_runtime.h>

#if !defined(FOR_CXX) || !defined(NOT_FOR_CUDA) || defined(FOR_GPUS) || defined(BLOCK)
#error these are not the options for C++
#endif

int* allocate(int count) {
  int* items = nullptr;
  cudaMalloc(&items, count * sizeof(int));
  return items;
}
