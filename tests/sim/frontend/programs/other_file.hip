#include <hip/hip_runtime.h>

// language.hip has its own of these two, and lends the third.
__constant__ int bias = 40;
__device__ int twice(int value) { return value + value + 1; }
extern __device__ int lent;

__device__ int from_other_file(int value) { return value + twice(bias) + lent; }
