// Outside headers test these macros to learn that CUDA is there.
// expect: clean
// target: sm_90
#include <cuda.h>
#include <cuda_runtime.h>

#if !defined(__NVCC__) || !defined(CUDA_VERSION) || !defined(__CUDA_RUNTIME_H__) || !defined(__DRIVER_TYPES_H__)
#error "a macro of the CUDA toolkit is missing"
#endif

int main() { return 0; }
