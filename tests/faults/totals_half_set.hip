// Per-wave totals are counted for 32 lanes but written by the real width.
// expect: uninitialized-read
// wave: 64
#include "harness.h"

__global__ void count_threads(int* out) {
  __shared__ int totals[256 / 32];
  if (threadIdx.x % warpSize == 0) totals[threadIdx.x / warpSize] = warpSize;
  __syncthreads();
  if (threadIdx.x != 0) return;
  int sum = 0;
  for (int w = 0; w < 256 / (fixed ? warpSize : 32); ++w) sum += totals[w];  // <- reported
  *out = sum;
}

int main() {
  int* out = filled(1, 0);
  count_threads<<<1, 256>>>(out);
  return expect(out, 256);
}
