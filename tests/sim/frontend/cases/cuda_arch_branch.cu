// The race is in the branch that every real GPU takes.
// expect: shared-race
// target: sm_90
#include "../../../faults/harness.h"

__global__ void mirror(int* out) {
  __shared__ int items[128];
  items[127 - threadIdx.x] = 0;
  __syncthreads();
  items[threadIdx.x] = 1;  // <- reported
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  if (fixed) __syncthreads();
#else
  __syncthreads();
#endif
  out[threadIdx.x] = items[127 - threadIdx.x];  // <- reported
}

int main() {
  int* out = allocate<int>(128);
  mirror<<<1, 128>>>(out);
  return expect(out, 1);
}
