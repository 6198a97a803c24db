#include <hip/hip_runtime.h>

__device__ int from_other_file(int value) { return value + 100; }
