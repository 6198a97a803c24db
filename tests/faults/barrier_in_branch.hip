// Only the threads in range call a block-wide sum; the others wait at a later barrier.
// expect: barrier-divergence
// wave: 32 64
#include "harness.h"

__device__ int block_sum(int value) {
  __shared__ int sum;
  if (threadIdx.x == 0) sum = 0;
  __syncthreads();  // <- reported
  atomicAdd(&sum, value);
  __syncthreads();
  return sum;
}

__global__ void total(const int* in, int n, int* out) {
  const int t = threadIdx.x;
  int sum = 0;
  if (fixed) sum = block_sum(t < n ? in[t] : 0);
  else if (t < n) sum = block_sum(in[t]);
  __syncthreads();  // <- reported
  if (t == 0) *out = sum;
}

int main() {
  int *in = filled(64, 1), *out = filled(1, 0);
  total<<<1, 128>>>(in, 64, out);
  return expect(out, 64);
}
