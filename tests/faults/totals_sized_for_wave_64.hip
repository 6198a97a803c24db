// A shared array has room for the waves of a block only if they have 64 lanes.
// expect: out-of-bounds
// wave: 32
#include "harness.h"

__global__ void count_threads(int* out) {
  __shared__ int totals[256 / (fixed ? 32 : 64)];
  __shared__ int sum;
  if (threadIdx.x == 0) sum = 0;
  if (threadIdx.x % warpSize == 0) totals[threadIdx.x / warpSize] = warpSize;  // <- reported
  __syncthreads();
  if (threadIdx.x < 256 / warpSize) atomicAdd(&sum, totals[threadIdx.x]);
  __syncthreads();
  if (threadIdx.x == 0) *out = sum;
}

int main() {
  int* out = filled(1, 0);
  count_threads<<<1, 256>>>(out);
  return expect(out, 256);
}
